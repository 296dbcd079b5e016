#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

#include "app/cli/commands.hpp"
#include "quadrel/base/platform/system.hpp"

#ifdef _WIN32
// NVIDIA's and AMD's drivers run a laptop's discrete GPU for an executable that exports these.
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}
#endif

int main(int argc, char** argv) {
  using namespace quadrel;
  platform::prepareProcess();
  try {
    const std::optional<app::Options> options = app::parseOptions(argc, argv);
    if (options && options->command == app::Command::View) platform::leaveOwnConsole();
    const int status = options ? app::run(*options) : 0;
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    const std::string reason = std::strerror(errno);
    platform::reportFailure(("the report could not be written: " + reason).c_str());
  } catch (const std::bad_alloc&) {
    platform::reportFailure("there is not enough memory");
  } catch (const std::exception& error) {
    platform::reportFailure(error.what());
  }
  return 2;
}
