// The page's address, which holds some of the command line's options, so that a view can be shared.
#pragma once

#include <map>
#include <string>

#include "app/cli/options.hpp"
#include "app/explorer/application.hpp"

namespace quadrel::app::web {

/// Values by the name of their option or setting.
using Address = std::map<std::string, std::string>;

/// Other names are ignored, since sites add their own to links.
Options optionsOf(const Address& address);
Address addressOf(const Application& application);

}  // namespace quadrel::app::web
