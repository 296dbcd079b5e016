#include "quadrel/formats/maps/grid_csv.hpp"

#include "support/check.hpp"

namespace quadrel::test {
namespace {

using namespace std::string_view_literals;

Grid<int16_t> parse(std::string_view text) {
  Notices notices;
  return parseGridCsv(text, "map.csv", 12, "material", notices);
}

TEST_CASE("a CSV as spreadsheets save it is the same as a clean one") {
  const Grid<int16_t> clean = parse("0,12\n3,4\n");
  REQUIRE(clean.width == 2);
  REQUIRE(clean.values == std::vector<int16_t>{0, 12, 3, 4});
  for (const std::string_view text :
       {"0;12\r\n3;4"sv, "0\t12\r3\t4\r"sv,
        "\xEF\xBB\xBF"
        "0,12,\n\n,,\n3,4,,\n,\n"sv,
        "\"0\",\"12\"\n\"3\",\"4\"\n"sv, " 0, 12\n 3 , 4 \n"sv, "0  12\n 3  4\n"sv,
        "sep=;\n0,0;12,00\n3,0;4\n"sv, "# by numpy\n0.0e+00,1.2e+01\n3.,4\n"sv,
        ",,\n,0,12\n,3,4\n"sv, "#made by hand\n0,12#first\n3,4 # second, last\n"sv,
        ",0,1\n0,0,12\n1,3,4\n"sv,
        "\xFF\xFE"
        "0\0\t\0"
        "1\0"
        "2\0\n\0"
        "3\0\t\0"
        "4\0"sv}) {
    CAPTURE(text);
    CHECK(parse(text) == clean);
  }
}

TEST_CASE("a first row that counts up is a header only if it cannot be cells") {
  const std::string rows = "6,6,6,6\n6,2,2,6\n";
  CHECK(parse("0,1,2,3\n" + rows).height == 3);
  CHECK(parse("1,2,3,4\n" + rows).height == 3);
  CHECK(parse("# 0,1,2,3\n" + rows) == parse(rows));
  CHECK(parse("# no header\n0,1,2,3\n" + rows).height == 3);
  CHECK(parse("0,1,2,3\n4,5,6,7\n8,9,10,11\n").height == 3);
  CHECK(parse("0,1\n6,6\n6,6\n").height == 3);
  CHECK(parse("1,2,3,4,5,6,7,8,9,10,11,12,13\n0,1,2,3,4,5,6,7,8,9,10,11,12").height == 1);
}

TEST_CASE("a bad CSV gets its line and column") {
  const auto message = [](std::string_view text) {
    return failureOf([&] { parse(text); }).message;
  };
  CHECK(message("1,2\n\n3\n").starts_with("map.csv: line 3, column 2: the row ends"));
  CHECK(message("1,2\n3,4,5\n").starts_with("map.csv: line 2, column 3: the row goes on"));
  CHECK(message("1,2,3\n4,,6\n").starts_with("map.csv: line 2, column 2: the value is missing"));
  CHECK(message("1,2\n,3,4\n").starts_with("map.csv: line 2, column 1: the value is missing"));
  CHECK(message(",1\n2,3\n").starts_with("map.csv: line 1, column 1"));
  for (const std::string value :
       {"13", "-2", "#N/A", "1.5", "grass", "nan", "inf", "99999999999", "1 2"})
    CHECK(message("1,2\n3," + value).starts_with("map.csv: line 2, column 2: \"" + value));
  CHECK(message(",,\n\n") == "map.csv: there are no values");

  std::string tall;
  for (int row = 0; row < 20000; ++row) tall += "0\n";
  CHECK(failureOf([&] { parse(tall); }).cause == Cause::TooLarge);
}

}  // namespace
}  // namespace quadrel::test
