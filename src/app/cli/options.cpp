#include "app/cli/options.hpp"

#include <fmt/format.h>

#include "app/cli/option_types.hpp"
#include "quadrel/formats/mesh/mesh_source.hpp"

namespace quadrel::app {
namespace {

/// CLI11 would read 010 as octal.
std::string stripLeadingZeros(std::string text) {
  const size_t first = text.starts_with('+') ? 1 : 0;
  while (text.size() > first + 1 && text[first] == '0' &&
         std::isdigit(static_cast<uint8_t>(text[first + 1])) != 0)
    text.erase(first, 1);
  return text;
}

/// CLI11 would read 0x10 as hexadecimal.
template <typename Number>
bool readDecimal(const std::string& text, Number& value) {
  return text.find_first_not_of("0123456789+-.eE") == std::string::npos &&
         CLI::detail::lexical_cast(stripLeadingZeros(text), value);
}

/// `flag` names the option in the message, if `name` or `value` is invalid.
void assignSetting(Options& options, const std::string& flag, std::string_view name,
                   std::string_view value) {
  try {
    const Setting& setting = getSetting(name);
    options.settings[&setting] = setting.parseValue(value);
  } catch (const Error& error) {
    throw CLI::ValidationError(flag, error.what());
  }
}

void addSetOption(CLI::App& command, Options& options) {
  const auto assignAll = [&options](const std::vector<std::string>& assignments) {
    for (const std::string& text : assignments) {
      const size_t split = text.find('=');
      if (split == 0 || split == std::string::npos)
        throw CLI::ValidationError("--set", fmt::format("{} is not NAME=VALUE", text));
      assignSetting(options, "--set", text.substr(0, split), text.substr(split + 1));
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--set", assignAll, "A setting that `quadrel settings` lists; repeat it for more")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
}

void addViewOptions(CLI::App& command, Options& options) {
  command.add_option("--camera", options.camera,
                     "A viewpoint's name, flat[:PIXELS[,X,Y]], or eye and target as X,Y,Z,X,Y,Z");
  command.add_option("--time", options.time, "Holds the animation at this second")
      ->transform(makeRangeValidator(0, 1e9));
  for (const std::string name : {"hour", "quality"}) {
    command.add_option_function<std::string>(
        "--" + name,
        [&options, name](const std::string& value) {
          assignSetting(options, "--" + name, name, value);
        },
        fmt::format("Short for --set {}=VALUE: {}", name, getSetting(name).describeValues()));
  }
  addSetOption(command, options);
  static constexpr std::array<std::string_view, 5> kViews{"grid", "rotations", "layers", "quarters",
                                                          "locks"};
  const auto show = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names)
      options.inspect |= 1 << (std::ranges::find(kViews, name) - kViews.begin());
  };
  command.add_option_function<std::vector<std::string>>("--show", show, "The solver's workings")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(std::vector<std::string>(kViews.begin(), kViews.end())));
}

}  // namespace

CLI::Option* addSize(CLI::App& command, const char* flag, int& width, int& height, int maxSize,
                     const char* help) {
  const auto parse = [flag, &width, &height, maxSize](const std::string& text) {
    const size_t split = text.find_first_of("xX");
    const bool parsed = split != std::string::npos && readDecimal(text.substr(0, split), width) &&
                        readDecimal(text.substr(split + 1), height);
    if (!parsed || std::min(width, height) < 1 || std::max(width, height) > maxSize) {
      throw CLI::ValidationError(
          flag, fmt::format("{} is not WIDTHxHEIGHT, each from 1 to {}", text, maxSize));
    }
  };
  return command.add_option_function<std::string>(flag, parse, help)->type_name("WxH");
}

CLI::Validator makeRangeValidator(double min, double max) {
  const auto check = [=](std::string& text) {
    text = stripLeadingZeros(text);
    double value = 0;
    const bool inRange = readDecimal(text, value) && value >= min && value <= max;
    return inRange ? std::string()
                   : fmt::format("{} is not a number from {} to {}", text, min, max);
  };
  return {check, ""};
}

std::optional<Options> parseOptions(int argc, const char* const* argv) {
  Options options;
  CLI::App program(
      "Quadrel: a real-time terrain tile engine. With no command, it opens the explorer.",
      "quadrel");
  program.set_version_flag("--version", "quadrel " QUADREL_VERSION);
  program.require_subcommand(1);
  program.allow_windows_style_options(false);  // A path may start with a slash there too.
  const auto addCommand = [&](const char* name, Command command, const char* help) -> CLI::App& {
    CLI::App& added = *program.add_subcommand(name, help);
    added.callback([&options, command] { options.command = command; });
    addSourceOptions(added, options.source);
    added.add_flag_callback(
        "--no-vegetation", [&options] { options.vegetation = false; }, "Leave out all plants");
    return added;
  };
  const auto addResolution = [&](CLI::App& command) {
    addSize(command, "--resolution", options.resolution.x, options.resolution.y, 8192,
            "1280x720 by default");
  };

  CLI::App& view = addCommand("view", Command::View, "Explore and paint");
  addViewOptions(view, options);
  addResolution(view);

  CLI::App& render = addCommand("render", Command::Render, "Draw one frame to a PNG");
  render.add_option("-o,--output", options.output, "The PNG to write")->required();
  addViewOptions(render, options);
  addResolution(render);

  addExportOptions(
      addCommand("export", Command::Export, "Write the world, or its art, in any format"), options);

  addCommand("check", Command::Check, "Audit the cells against the tiling rules")
      .add_flag("--json", options.json, "Report as JSON");

  CLI::App& bench = addCommand("bench", Command::Bench, "Time the solver and the renderer");
  bench.add_flag("--json", options.json, "Report as JSON");
  bench
      .add_option("--only", options.only, "Cases, or groups such as flat; `all` adds the slow ones")
      ->delimiter(',')
      ->allow_extra_args(false);
  bench.add_option("--frames", options.frames, "For each case that draws")
      ->transform(makeRangeValidator(1, 1e6));
  bench.add_flag("--window", options.window, "Present to a real window");
  bench.add_option("--csv", options.csv, "Write every sample");
  bench.add_option("--compare", options.compare, "Show the change from an earlier --json report");
  addSetOption(bench, options);
  addResolution(bench);

  program.add_subcommand("settings", "List the settings that --set takes")
      ->callback([&options] { options.command = Command::Settings; })
      ->add_flag("--json", options.json, "Report as JSON");

  std::vector<std::string> arguments(argv + 1, argv + argc);
  // An empty value is nearly always a script's variable that was not set.
  for (size_t i = 0; i < arguments.size(); ++i) {
    const bool flagged =
        arguments[i].starts_with("--") && arguments[i].find('=') == arguments[i].size() - 1;
    if (!arguments[i].empty() && !flagged) continue;
    const bool follows = i > 0 && arguments[i - 1].starts_with('-');
    throw Error(Cause::Malformed, fmt::format("{}: the value is empty", flagged   ? arguments[i]
                                                                        : follows ? arguments[i - 1]
                                                                                  : "source"));
  }
  constexpr std::array kFirstWords{"view",     "render", "export", "check",    "bench",
                                   "settings", "-h",     "--help", "--version"};
  if (arguments.empty() || std::ranges::find(kFirstWords, arguments[0]) == kFirstWords.end())
    arguments.insert(arguments.begin(), "view");
  std::ranges::reverse(arguments);
  try {
    program.parse(arguments);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return std::nullopt;
  }
  if (!options.vegetation) options.settings[&getSetting("vegetation")] = 0;
  if (Source& source = options.source; source.surface.empty() && isMeshFile(source.document))
    std::swap(source.surface, source.document);
  return options;
}

}  // namespace quadrel::app
