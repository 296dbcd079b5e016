#pragma once

#include <cctype>
#include <string>

namespace quadrel {

/// Only ASCII letters change.
inline std::string lowerCase(std::string text) {
  for (char& letter : text)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

}  // namespace quadrel
