#pragma once

#include <stdexcept>
#include <string>

namespace quadrel {

/// Why an operation failed, for callers and tests. The message is for people.
enum class Cause {
  Unreadable,   ///< A file is missing or cannot be opened.
  Unwritable,   ///< A file could not be written whole.
  Malformed,    ///< The input is not what it should be.
  Truncated,    ///< A file ends early.
  Corrupt,      ///< A file fails its checksum.
  TooLarge,     ///< The input is past a limit in `limits.hpp`.
  Unsupported,  ///< A format, a version or a driver that Quadrel cannot use.
  Cancelled,    ///< The caller's `Progress` asked to stop.
};

/// Thrown for bad input. Programmer mistakes assert instead.
class Error : public std::runtime_error {
 public:
  Error(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}
  Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

}  // namespace quadrel
