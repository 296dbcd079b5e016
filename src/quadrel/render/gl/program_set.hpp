// A table of programs that are linked on first use.
#pragma once

#include <map>

#include "quadrel/render/gl/gl.hpp"

namespace quadrel::gl {

struct ProgramSource {
  const char* vertexFile = "";
  const char* fragmentFile = "";
  std::array<const char*, 6> defines{};  ///< Unused elements are null.
};

/// Keeps the programs of every set of common defines that it has had, so returning to an earlier
/// set links nothing.
class ProgramSet {
 public:
  /// `sources` must outlive it.
  explicit ProgramSet(std::span<const ProgramSource> sources) : sources_(sources) {
    setDefines({});
  }
  ProgramSet(const ProgramSet&) = delete;
  ProgramSet& operator=(const ProgramSet&) = delete;

  /// Selects the variants that have `defines` as well as their own.
  void setDefines(const Defines& defines) {
    current_ = variants_.try_emplace(defines, sources_.size()).first;
  }

  size_t getCount() const { return sources_.size(); }

  ShaderText getText(size_t index) const {
    Defines defines = current_->first;
    for (const char* define : sources_[index].defines)
      if (define != nullptr) defines.emplace_back(define);
    return loadShaders(sources_[index].vertexFile, sources_[index].fragmentFile, defines);
  }

  /// Links the program at `index`, unless it is linked. That changes the program in use.
  const Program& link(size_t index) {
    Program& program = current_->second[index];
    if (!program) program = Program(getText(index));
    return program;
  }

  /// `index` is an enumerator whose value is the index in the sources.
  template <typename Index>
  const Program& use(Index index) {
    const Program& program = link(static_cast<size_t>(index));
    program.use();
    return program;
  }

 private:
  using Variants = std::map<Defines, std::vector<Program>>;

  std::span<const ProgramSource> sources_;
  Variants variants_;
  Variants::iterator current_;
};

}  // namespace quadrel::gl
