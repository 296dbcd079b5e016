#include "quadrel/formats/json.hpp"

#include "quadrel/formats/diagnostics.hpp"

namespace quadrel {
namespace {

/// Scans the text instead of using the parser's callback, which is quadratic in an array's length.
bool exceedsMaxJsonDepth(std::string_view text) {
  ptrdiff_t depth = 0;
  bool inString = false;
  for (size_t i = 0; i < text.size() && depth <= kMaxJsonDepth; ++i) {
    if (text[i] == '"') {
      inString = !inString;
    } else if (inString) {
      if (text[i] == '\\') ++i;
    } else if (text[i] == '[' || text[i] == '{') {
      ++depth;
    } else if (text[i] == ']' || text[i] == '}') {
      --depth;
    }
  }
  return depth > kMaxJsonDepth;
}

}  // namespace

nlohmann::json parseJson(std::string_view text, const Path& path) {
  if (exceedsMaxJsonDepth(text)) {
    throwFileError(Cause::TooLarge, path, "the JSON is nested more than {} levels deep",
                   kMaxJsonDepth);
  }
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    // The message starts with the exception's id, and may end with a token of any length.
    std::string_view message = error.what();
    message.remove_prefix(message.find(' ') + 1);
    message = message.substr(0, message.find("; last read")).substr(0, 200);
    throwFileError(Cause::Malformed, path, "invalid JSON ({})", message);
  }
}

}  // namespace quadrel
