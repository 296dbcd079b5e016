// Generated textures that tile. Each is 256 texels wide, and has all its mipmap levels.
#pragma once

#include "quadrel/render/gl/gl.hpp"

namespace quadrel {

/// For waves and clouds. Red and green are a slope, blue is its height, and alpha has billows.
gl::Texture makeNoiseTexture();

/// The grain of near ground. Red and green are a slope, blue is its height, and alpha is a second,
/// independent height. The mean of each is one half.
gl::Texture makeDetailTexture();

}  // namespace quadrel
