#include "quadrel/formats/maps/grid_csv.hpp"

#include <cmath>
#include <optional>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/decimal.hpp"
#include "quadrel/formats/diagnostics.hpp"

namespace quadrel {
namespace {

constexpr std::string_view kPadding = " \t\"";

std::string_view trimmed(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// Removes and returns what comes before the first `delimiter`, which is removed too.
std::string_view takeUntil(std::string_view& text, char delimiter) {
  size_t length = 0;
  while (length < text.size() && text[length] != delimiter) ++length;
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(std::min(length + 1, text.size()));
  return taken;
}

/// Spreadsheets save "Unicode text" as UTF-16. A map is all ASCII, so the rest becomes DEL.
std::string narrowed(std::string_view text, bool bigEndian) {
  std::string ascii;
  for (size_t i = 2; i + 1 < text.size(); i += 2)
    ascii += text[bigEndian ? i : i + 1] == 0 ? text[bigEndian ? i + 1 : i] : '\x7F';
  return ascii;
}

char separatorOf(std::string_view line) {
  for (const char separator : {';', '\t', ',', '|'}) {
    if (line.find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

/// Whether the '#' at `at` starts a spreadsheet's error, such as #DIV/0! or #NV, and not a comment.
/// In every language that is one word in capitals, which stands where a value should.
bool isSpreadsheetError(std::string_view line, size_t at) {
  constexpr std::string_view kBreaks = ",;|\t \"";
  const auto holds = [](std::string_view text, std::string_view letters) {
    return text.find_first_of(letters) != std::string_view::npos;
  };
  const size_t end = std::min(line.find_first_of(kBreaks, at), line.size());
  const std::string_view word = line.substr(at + 1, end - at - 1);
  const std::string_view rest = trimmed(line.substr(end), kBreaks);
  if (word.empty() || holds(word, "abcdefghijklmnopqrstuvwxyz") ||
      holds(word.substr(0, 1), "0123456789-") ||
      (!rest.empty() && !holds(rest.substr(0, 1), "0123456789-#")))
    return false;
  if (holds(word, "!?/") || word == "NV") return true;
  const std::string_view before = trimmed(line.substr(0, at), " \"");
  return (!before.empty() && holds(before.substr(before.size() - 1), ",;|")) ||
         (!rest.empty() && holds(trimmed(line.substr(end), " \"").substr(0, 1), kBreaks));
}

/// Takes "3", and also "3.0", "3,00" and "3e+00" as programs write it.
std::optional<int> wholeNumber(std::string_view field) {
  if (field.size() == 1 && field[0] >= '0' && field[0] <= '9') return field[0] - '0';
  std::string number(field);
  std::ranges::replace(number, ',', '.');
  const std::optional<double> value = decimalIn(number);
  if (!value || *value != std::floor(*value) || std::abs(*value) > 1e9) return std::nullopt;
  return static_cast<int>(*value);
}

std::string printable(std::string_view field) {
  std::string shown(field.substr(0, 24));
  std::ranges::replace_if(
      shown, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return shown;
}

class Parser {
 public:
  Parser(const Path& path, int highest, std::string_view noun)
      : path_(path), highest_(highest), noun_(noun) {}

  void addLine(std::string_view line) {
    ++line_;
    if (const size_t comment = line.find('#'); comment != std::string_view::npos) {
      if (line.find("no header", comment) != std::string_view::npos) mayHaveHeader_ = false;
      if (!isSpreadsheetError(line, comment)) line = line.substr(0, comment);
    }
    // Excel reads and writes a first line that names the separator.
    if (trimmed(line, " \t\",;|").empty() || (line_ == 1 && line.starts_with("sep="))) return;
    if (grid_.empty()) separator_ = separatorOf(line);
    const std::string tail = std::string(kPadding) + separator_;
    line = line.substr(0, line.find_last_not_of(tail) + 1);
    int count = 0;
    for (column_ = 1; !line.empty(); ++column_) {
      std::string_view field = takeUntil(line, separator_);
      if (field.size() != 1 || field[0] < '0') field = trimmed(field, kPadding);
      if (!field.empty()) {
        addValue(field, count);
      } else if (separator_ == ' ') {
        --column_;
      } else if (grid_.empty()) {
        ++margin_;
      } else if (column_ > margin_ || (numbersRows_ && column_ == margin_)) {
        throw error(Cause::Malformed, "the value is missing");
      }
    }
    if (grid_.height == 0) grid_.width = count;
    if (count < grid_.width) throw ragged("ends after", count);
    lines_.push_back(line_);
    if (++grid_.height > limits::kCellsPerSide + 1) throw tooLarge();
  }

  Grid<int16_t> finish(Notices& notices) {
    if (grid_.empty()) throw fileError(Cause::Malformed, path_, "there are no values");
    const int top = hasHeader() ? 1 : 0;
    const int rows = grid_.height - top;
    const bool countsRows = grid_.width > 1 && grid_.at(0, grid_.height - 1) > highest_ &&
                            countsUp(rows, [&](int y) { return grid_.at(0, top + y); });
    const int left = countsRows ? 1 : 0;
    if (top > 0) {
      addFileNotice(notices, path_, "line {} is taken as column numbers", lines_[0]);
    } else if (mayHaveHeader_ && grid_.width >= 4 && grid_.height > 1 && startsWithCount()) {
      addFileNotice(notices, path_,
                    "line {} is read as cells; if it holds column numbers, start it with \"# \"",
                    lines_[0]);
    }
    if (countsRows || numbersRows_)
      addFileNotice(notices, path_, "the first column is taken as row numbers");
    if (top + left > 0) grid_ = grid_.crop(left, top, grid_.width - left, rows);
    if (std::max(grid_.width, grid_.height) > limits::kCellsPerSide) throw tooLarge();

    const auto wrong =
        std::ranges::find_if(grid_.values, [&](int value) { return value > highest_; });
    if (wrong == grid_.values.end()) return std::move(grid_);
    const auto index = static_cast<int>(wrong - grid_.values.begin());
    line_ = lines_[top + index / grid_.width];
    column_ = margin_ + left + index % grid_.width + 1;
    throw unknown(std::to_string(*wrong));
  }

 private:
  bool startsWithCount() const {
    return countsUp(grid_.width, [&](int x) { return grid_.values[x]; });
  }

  /// A first row that counts up is a header only if it cannot be a row of cells.
  bool hasHeader() const {
    return mayHaveHeader_ && grid_.height > 1 && startsWithCount() &&
           (numbersRows_ || grid_.at(grid_.width - 1, 0) > highest_);
  }

  void addValue(std::string_view field, int& count) {
    const std::optional<int> value = wholeNumber(field);
    if (!value || *value < kEmptyInCsv || *value > INT16_MAX) throw unknown(field);
    if (column_ <= margin_) {
      // Under a header's empty corner come the numbers of the rows.
      if (grid_.height == 1 && column_ == margin_) numbersRows_ = *value <= 1 && startsWithCount();
      if (numbersRows_ && column_ == margin_) return;
      line_ = lines_[0];
      throw error(Cause::Malformed, "the value is missing");
    }
    if (grid_.height > 0 && count == grid_.width) throw ragged("goes on past", count);
    if (++count > limits::kCellsPerSide + 1) throw tooLarge();
    grid_.values.push_back(static_cast<int16_t>(*value));
  }

  Error error(Cause cause, std::string_view problem) const {
    return fileError(cause, path_, fmt::format("line {}, column {}: {}", line_, column_, problem));
  }

  Error unknown(std::string_view field) const {
    return error(Cause::Malformed, fmt::format("\"{}\" is not a {}; use a number from 0 to {}",
                                               printable(field), noun_, highest_));
  }

  Error ragged(std::string_view how, int count) const {
    return error(Cause::Malformed, fmt::format("the row {} {} values, and the first row has {}",
                                               how, count, grid_.width));
  }

  Error tooLarge() const {
    return error(Cause::TooLarge, fmt::format("the limit is {} a side", limits::kCellsPerSide));
  }

  const Path& path_;
  int highest_;
  std::string_view noun_;
  Grid<int16_t> grid_;
  std::vector<int> lines_;  ///< The line of each row.
  char separator_ = ',';
  int margin_ = 0;  ///< Empty columns at the left.
  bool mayHaveHeader_ = true;
  bool numbersRows_ = false;
  int line_ = 0;
  int column_ = 0;
};

}  // namespace

Grid<int16_t> parseGridCsv(std::string_view text, const Path& path, int highest,
                           std::string_view noun, Notices& notices) {
  std::string ascii;
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    text = ascii = narrowed(text, text[0] == '\xFE');
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.ends_with('\x1A')) text.remove_suffix(1);
  Parser parser(path, highest, noun);
  const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  while (!text.empty()) parser.addLine(trimmed(takeUntil(text, lineEnd), "\r "));
  return parser.finish(notices);
}

}  // namespace quadrel
