#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdio>

#include "support/data.hpp"

namespace {

/// The `SKIP_RETURN_CODE` of tests/CMakeLists.txt.
constexpr int kSkipStatus = 77;

bool matchedNoTest = false;

/// doctest itself succeeds if its filters match no test.
struct EmptyRunListener : doctest::IReporter {
  explicit EmptyRunListener(const doctest::ContextOptions& /*options*/) {}
  void test_run_end(const doctest::TestRunStats& stats) override {
    matchedNoTest = stats.numTestCasesPassingFilters == 0;
  }
  void report_query(const doctest::QueryData& /*query*/) override {}
  void test_run_start() override {}
  void test_case_start(const doctest::TestCaseData& /*test*/) override {}
  void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
  void test_case_end(const doctest::CurrentTestCaseStats& /*stats*/) override {}
  void test_case_exception(const doctest::TestCaseException& /*exception*/) override {}
  void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
  void subcase_end() override {}
  void log_assert(const doctest::AssertData& /*assertion*/) override {}
  void log_message(const doctest::MessageData& /*message*/) override {}
  void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
};

}  // namespace

int main(int argc, char** argv) {
  doctest::registerReporter<EmptyRunListener>("empty_run", 0, false);
  if (const int status = doctest::Context(argc, argv).run(); status != 0) return status;
  const auto& missingPaths = quadrel::test::getMissingDataPaths();
  for (const std::string& path : missingPaths)
    std::fprintf(stderr, "%s does not exist, so the tests that require it are skipped\n",
                 path.c_str());
  const bool runsDataSuite =
      std::count(argv, argv + argc, std::string_view("--test-suite=data")) > 0;
  if (runsDataSuite && !missingPaths.empty()) return kSkipStatus;
  if (!matchedNoTest) return 0;
  std::fputs("No test matches the filters.\n", stderr);
  return 1;
}
