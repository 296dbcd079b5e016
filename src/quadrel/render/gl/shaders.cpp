// The GLSL files of `shaders/`, embedded at build time and varied by defines.
#include <fmt/format.h>

#include <algorithm>

#include "quadrel/base/error.hpp"
#include "quadrel/render/gl/gl.hpp"

namespace quadrel::gl {
namespace {

struct File {
  std::string_view name;
  std::string_view text;
};

constexpr File kFiles[] = {
#include "embedded_shaders.inc"
};

/// Returns the text of the file `name` with its includes resolved, which GLSL cannot do itself. In
/// the driver's messages, a file's number is its index in `kFiles`.
std::string resolveIncludes(std::string_view name) {
  constexpr std::string_view kDirective = "#include \"";
  const File* file = std::ranges::find(kFiles, name, &File::name);
  if (file == std::end(kFiles))
    throw Error(Cause::Unreadable, fmt::format("there is no shader {}", name));
  const std::string_view text = file->text;
  std::string result = fmt::format("#line 1 {}\n", file - kFiles);
  size_t copiedLength = 0;
  for (size_t offset = 0;
       (offset = text.find(kDirective, copiedLength)) != std::string_view::npos;) {
    const size_t nameStart = offset + kDirective.size();
    const size_t nameEnd = text.find('"', nameStart);
    result += fmt::format("{}{}#line {} {}\n", text.substr(copiedLength, offset - copiedLength),
                          resolveIncludes(text.substr(nameStart, nameEnd - nameStart)),
                          std::ranges::count(text.substr(0, offset), '\n') + 1, file - kFiles);
    copiedLength = nameEnd + 1;
  }
  return result.append(text.substr(copiedLength));
}

}  // namespace

ShaderText loadShaders(std::string_view vertexFile, std::string_view fragmentFile,
                       const Defines& defines) {
  std::string header = fmt::format("{}\n", versionLine());
  // Without them OpenGL ES would use 16 bits, or refuse the shader.
  if (isEs()) {
    for (const char* type : {"float", "int", "sampler2D", "usampler2D", "sampler2DArray",
                             "usampler2DArray", "sampler2DShadow"})
      header += fmt::format("precision highp {};\n", type);
  }
  std::string name(fragmentFile.substr(0, fragmentFile.find('.')));
  for (const std::string& define : defines) {
    header += fmt::format("#define {}\n", define);
    if (define.find(' ') == std::string::npos) name += fmt::format("-{}", define);
  }
  return {name, header + resolveIncludes(vertexFile), header + resolveIncludes(fragmentFile)};
}

}  // namespace quadrel::gl
