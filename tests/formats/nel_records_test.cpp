#include "quadrel/formats/nel/nel_records.hpp"

#include <cmath>

#include "support/check.hpp"
#include "support/nel_files.hpp"

namespace quadrel::test {
namespace {

template <typename Parse>
void checkEveryCut(const Bytes& whole, const Parse& parse) {
  size_t refused = 0;
  for (size_t size = 0; size < whole.size(); ++size) {
    const Failure failure = failureOf([&] { parse(std::span(whole).first(size), "cut"); });
    if (failure.cause == Cause::Truncated && failure.mentions("cut: ") && failure.mentions("byte "))
      ++refused;
  }
  CHECK(refused == whole.size());
}

nel::BankRecord smallBank() {
  nel::BankRecord bank{{{"pr\xE9", true, {0}, {2}}},
                       {{"a.tga", "b.tga", "c.tga", Rotation(3)}, {"unused"}, {"d.tga"}}};
  bank.sets[0].transitions.fill(-1);
  bank.sets[0].transitions[47] = 1;
  return bank;
}

nel::ZoneRecord smallZone() {
  nel::ZoneRecord zone{.id = 513, .patches = {levelPatch(1, 2, {2, 1}), levelPatch(0, 0, {1, 1})}};
  nel::PatchRecord& patch = zone.patches[0];
  patch.cells[1] = {0x1234, {7, 8, 9}};
  patch.tints = {{0xF8, 0, 0}, {0x07, 0xE0, 0}, {0, 0x1F, 0}, {}, {}, {0x84, 0x10, 0}};
  patch.shadows = {{1, 2, 3, 4, 5, 6, 7, 8}, {}};
  patch.links[2] = {2, 9, {4, 5, 0xFFFF}, {1, 3, 0xCD}};
  return zone;
}

TEST_CASE("NeL banks of every version are read, and refused when cut anywhere") {
  for (const int version : {3, 4}) {
    for (int setVersion = 1; setVersion <= 5; ++setVersion) {
      CAPTURE(version);
      CAPTURE(setVersion);
      const Bytes bytes = bankBytes(smallBank(), version, setVersion);
      const nel::BankRecord bank = nel::parseBank(bytes, "b");
      REQUIRE(bank.sets.size() == 1);
      const nel::BankRecord::Set& set = bank.sets[0];
      CHECK(set.name == "pré");
      CHECK(set.oriented == (setVersion >= 4));
      CHECK(set.small == std::vector{0});
      CHECK(set.large == std::vector{2});
      CHECK(set.transitions == smallBank().sets[0].transitions);
      REQUIRE(bank.tiles.size() == 3);
      CHECK(bank.tiles[0].diffuse + bank.tiles[0].additive + bank.tiles[0].mask ==
            "a.tgab.tgac.tga");
      CHECK(bank.tiles[0].maskTurn == Rotation(3));
      CHECK(bank.tiles[1].diffuse.empty());
      checkEveryCut(bytes, nel::parseBank);
    }
  }
}

TEST_CASE("NeL zones of every version are read, and refused when cut anywhere") {
  const nel::PatchRecord written = smallZone().patches[0];
  for (int version = 3; version <= 5; ++version) {
    for (int patchVersion = 2; patchVersion <= 7; ++patchVersion) {
      for (const int linkVersion : {0, 1}) {
        CAPTURE(version);
        CAPTURE(patchVersion);
        const Bytes bytes = zoneBytes(smallZone(), {version, patchVersion, linkVersion});
        const nel::ZoneRecord zone = nel::parseZone(bytes, "z");
        CHECK(zone.id == 513);
        REQUIRE(zone.patches.size() == 2);
        const nel::PatchRecord& patch = zone.patches[0];
        CHECK(patch.size == written.size);
        CHECK(patch.curve == written.curve);
        CHECK(patch.cells == written.cells);
        CHECK(bytes[patch.cellsOffset + 8] == 0x34);
        CHECK(patch.tints == std::vector<glm::u8vec3>{
                                 {255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {}, {}, {132, 130, 132}});
        CHECK(patch.shadows == written.shadows);
        const auto fields = [](const nel::LinkRecord& link) {
          return std::tie(link.count, link.zone, link.patches, link.edges);
        };
        CHECK(std::ranges::equal(patch.links, written.links, {}, fields, fields));
        checkEveryCut(bytes, nel::parseZone);
      }
    }
  }
}

TEST_CASE("a bad NeL bank is refused with its place") {
  const auto failure = [](const Bytes& bytes) {
    return failureOf([&] { nel::parseBank(bytes, "b"); });
  };
  CHECK(failure(zoneBytes(smallZone())).mentions("b: byte 0: this is not a NeL bank"));
  CHECK(failure(bankBytes(smallBank(), 2)).cause == Cause::Unsupported);
  CHECK(failure(bankBytes(smallBank(), 4, 6)).mentions("set 0, byte"));
  for (const int index : {3, -2}) {
    nel::BankRecord bank = smallBank();
    bank.sets[0].large[0] = index;
    CHECK(failure(bankBytes(bank)).mentions("names tile " + std::to_string(index)));
  }
  Bytes huge = bankBytes(smallBank());
  std::fill_n(&huge[9], 4, 0xFF);
  CHECK(failure(huge).mentions("byte 9: the data ends before a list of 4294967295 items"));
}

TEST_CASE("a bad NeL zone is refused with its place") {
  const auto failure = [](const Bytes& bytes) {
    return failureOf([&] { nel::parseZone(bytes, "z"); });
  };
  const auto after = [&](const auto& change) {
    nel::ZoneRecord zone = smallZone();
    change(zone.patches[1]);
    return failure(zoneBytes(zone));
  };
  CHECK(failure(bankBytes(smallBank())).mentions("not a NeL zone"));
  CHECK(failure(zoneBytes(smallZone(), {.zone = 6})).cause == Cause::Unsupported);
  CHECK(failure(zoneBytes(smallZone(), {.patch = 8})).cause == Cause::Unsupported);
  CHECK(after([](auto& patch) { patch.size.width = 0; }).mentions("z: patch 1, byte"));
  CHECK(after([](auto& patch) { patch.size.width = 2; }).mentions("1 cells in a patch of 2x1"));
  CHECK(after([](auto& patch) { patch.tints.resize(3); }).mentions("3 tints"));
  CHECK(after([](auto& patch) { patch.shadows.resize(2); }).mentions("16 bytes of shadow"));
  CHECK(after([](auto& patch) { patch.links[0].count = 3; }).mentions("count is 3"));
  CHECK(after([](auto& patch) { patch.links[0] = {1, 0, {}, {4}}; }).mentions("edge is 4"));

  Bytes bytes = zoneBytes(smallZone());
  bytes.push_back(0);
  CHECK(failure(bytes).mentions("left over"));
  const float scale = NAN;
  std::memcpy(&bytes[48], &scale, sizeof scale);
  CHECK(failure(bytes).mentions("scale is out of range"));
  // Later zones end with point lights.
  bytes = zoneBytes(smallZone(), {.zone = 4});
  bytes.resize(bytes.size() + 9);
  CHECK_FALSE(failure(bytes).cause);
}

TEST_CASE("DDS pictures of any size are decoded, and refused when cut anywhere") {
  // Red and blue, with only the second pixel of each block blue.
  const Bytes colours{0, 0xF8, 0x1F, 0, 0x04, 0, 0, 0};
  Bytes dxt3(8, 0x88);
  Bytes dxt5{200, 0, 0, 0, 0, 0, 0, 0};
  for (Bytes* alpha : {&dxt3, &dxt5}) std::ranges::copy(colours, std::back_inserter(*alpha));
  for (const auto& [code, block, alpha] :
       {std::tuple("DXT1", colours, 255), std::tuple("DXT3", dxt3, 0x88),
        std::tuple("DXT5", dxt5, 200)}) {
    const Bytes bytes = ddsBytes(code, 6, 5, block);
    Image expected(6, 5, Rgba(255, 0, 0, alpha));
    for (const int i : {1, 5, 25, 29}) expected.values[i] = Rgba(0, 0, 255, alpha);
    CHECK((nel::parseDds(bytes, "d") == expected));
    checkEveryCut(bytes, nel::parseDds);
  }
  const auto cause = [](const Bytes& bytes) {
    return failureOf([&] { nel::parseDds(bytes, "d"); }).cause;
  };
  CHECK(cause(ddsBytes("DX10", 4, 4, dxt5)) == Cause::Unsupported);
  CHECK(cause(ddsBytes("DXT5", 0, 4, dxt5)) == Cause::Malformed);
  CHECK(cause(ddsBytes("DXT5", 8000, 8000, {})) == Cause::Truncated);
}

TEST_CASE("baked shadows have their first sample in the highest bits") {
  // The indices are 1, 0, 2, then zeros, and last 7.
  const auto samples = nel::unpackShadows({210, 70, 0b0010'0001, 0, 0, 0, 0, 0b111});
  std::array<uint8_t, 16> expected{};
  expected.fill(210);
  expected[0] = 70;
  expected[2] = 190;
  expected[15] = 90;
  CHECK(samples == expected);
}

}  // namespace
}  // namespace quadrel::test
