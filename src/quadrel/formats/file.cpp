#include "quadrel/formats/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <tuple>

namespace quadrel {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kDecimalDigits = "0123456789";

/// Orders runs of digits of any length by value, and equal ones by their leading zeros.
auto rankOf(std::string_view digits) {
  const std::string_view value =
      digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
  return std::tuple(value.size(), value, digits);
}

}  // namespace

Error fileError(Cause cause, const Path& path, std::string_view problem) {
  return {cause, fmt::format("{}: {}", path.string(), problem)};
}

uintmax_t sizeOfFile(const Path& path) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) throw fileError(Cause::Unreadable, path, error.message());
  if (size == 0) throw fileError(Cause::Truncated, path, "the file is empty");
  return size;
}

std::vector<uint8_t> readFile(const Path& path, size_t most) {
  std::vector<uint8_t> bytes(std::min<uintmax_t>(sizeOfFile(path), most));
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
    throw fileError(Cause::Unreadable, path, std::strerror(errno));
  return bytes;
}

std::string readText(const Path& path) {
  const std::vector<uint8_t> bytes = readFile(path);
  return {bytes.begin(), bytes.end()};
}

std::string startOfFile(const Path& path, size_t count) {
  if (std::error_code absent; !fs::is_regular_file(path, absent)) return {};
  std::string text(count, '\0');
  std::ifstream stream(path, std::ios::binary);
  text.resize(stream.read(text.data(), std::ssize(text)).gcount());
  return text;
}

std::string extensionOf(const Path& path) { return lowerCase(path.extension().string()); }

std::vector<std::string> splitFileNameWords(const Path& path) {
  std::vector<std::string> words;
  std::string word;
  for (const unsigned char letter : path.stem().string() + ' ') {
    const bool isLetter = std::isalpha(letter) != 0;
    const bool followsLowerCase =
        !word.empty() && std::islower(static_cast<uint8_t>(word.back())) != 0;
    if (!isLetter || (std::isupper(letter) != 0 && followsLowerCase)) {
      word = lowerCase(std::move(word));
      const bool endsWithMap = word.ends_with("map") || word.ends_with("maps");
      if (endsWithMap) word.resize(word.rfind("map"));
      if (!word.empty()) words.push_back(word);
      if (endsWithMap) words.emplace_back("map");
      word.clear();
    }
    if (isLetter) word += static_cast<char>(letter);
  }
  return words;
}

bool comesBefore(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    const std::string_view first = a.substr(0, a.find_first_not_of(kDecimalDigits));
    const std::string_view second = b.substr(0, b.find_first_not_of(kDecimalDigits));
    if (!first.empty() && !second.empty() && first != second) return rankOf(first) < rankOf(second);
    const size_t step = first == second ? std::max<size_t>(first.size(), 1) : 1;
    if (a.substr(0, step) != b.substr(0, step)) break;
    a.remove_prefix(step);
    b.remove_prefix(step);
  }
  return a < b;
}

bool isFolder(const Path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool isSameFile(const Path& a, const Path& b) {
  std::error_code ignored;
  // MinGW cannot find a folder whose path ends in a slash.
  const auto bare = [](const Path& path) {
    return path.has_filename() ? path : path.parent_path();
  };
  return fs::equivalent(bare(a), bare(b), ignored);
}

Path folderOf(const Path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

std::vector<Path> listFolder(const Path& folder) {
  std::error_code error;
  std::vector<Path> paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with('.') && name != "__MACOSX") paths.push_back(entry.path());
  }
  if (error) throw fileError(Cause::Unreadable, folder, error.message());
  std::ranges::sort(paths, [](const Path& a, const Path& b) {
    const std::string first = lowerCase(a.string());
    const std::string second = lowerCase(b.string());
    return first != second ? comesBefore(first, second) : a < b;
  });
  return paths;
}

Path pathNamed(const std::string& name) try { return name; } catch (const std::system_error&) {
  const auto* letters = reinterpret_cast<const unsigned char*>(name.data());
  return std::u16string(letters, letters + name.size());
}

Path findIn(const Path& folder, std::string name) {
  std::error_code absent;
  if (Path exact = folder / pathNamed(name); fs::exists(exact, absent)) return exact;
  std::ranges::replace(name, '\\', '/');
  Path found = folder;
  for (const Path& part : pathNamed(name)) {
    Path next = found / part;
    if (!fs::exists(next, absent) && isFolder(found)) {
      for (const Path& entry : listFolder(found)) {
        if (lowerCase(entry.filename().string()) == lowerCase(part.string())) next = entry;
      }
    }
    found = next;
  }
  return found;
}

}  // namespace quadrel
