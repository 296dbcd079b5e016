// Owners for OpenGL objects, for the renderer and for whatever is drawn with it.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/glm.hpp>
#include <quadrel/glad/gl.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "quadrel/art/image.hpp"

namespace quadrel::gl {

template <void (*Destroy)(GLuint)>
class Handle {
 public:
  Handle() = default;
  explicit Handle(GLuint name) : name_(name) {}
  Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Handle() {
    if (name_ != 0) Destroy(name_);
  }
  GLuint name() const { return name_; }
  explicit operator bool() const { return name_ != 0; }

 private:
  GLuint name_ = 0;
};

inline void deleteTexture(GLuint name) { glDeleteTextures(1, &name); }
inline void deleteBuffer(GLuint name) { glDeleteBuffers(1, &name); }
inline void deleteVertexArray(GLuint name) { glDeleteVertexArrays(1, &name); }
inline void deleteFramebuffer(GLuint name) { glDeleteFramebuffers(1, &name); }
inline void deleteRenderbuffer(GLuint name) { glDeleteRenderbuffers(1, &name); }
inline void deleteQuery(GLuint name) { glDeleteQueries(1, &name); }
inline void deleteShader(GLuint name) { glDeleteShader(name); }
inline void deleteProgram(GLuint name) { glDeleteProgram(name); }

using Buffer = Handle<deleteBuffer>;
using VertexArray = Handle<deleteVertexArray>;
using Query = Handle<deleteQuery>;

/// `generate` is one of the glGen functions.
template <typename Owner>
Owner create(void (*generate)(GLsizei, GLuint*)) {
  GLuint name = 0;
  generate(1, &name);
  return Owner(name);
}

/// Whether the context is OpenGL ES 3.0, as WebGL 2 is, and not OpenGL 3.3.
inline bool isEs() { return QUADREL_GL_ES_VERSION_3_0 != 0; }
/// What a shader for this context begins with.
inline const char* versionLine() { return isEs() ? "#version 300 es" : "#version 330 core"; }

int integer(GLenum name);

/// Throws for any error that OpenGL has noted, a failed allocation included.
void requireNoError(const char* doing);
/// Drops the errors that the host's own calls have left.
void forgetErrors();

/// What this thread has sent through these classes since it started.
struct Traffic {
  int64_t drawCalls = 0;
  int64_t triangles = 0;
  int64_t uploadedBytes = 0;
};
Traffic& traffic();

/// Texture units. A sampler named "u" and one of these names is bound to that unit.
enum class Slot : uint8_t {
  Cells,
  Overlays,
  Points,
  Baked,  ///< A NeL landscape's light, or else the materials' ambient occlusion.
  Tiles,
  Colours,
  Masks,
  Normals,
  PieceTable,
  Pieces,
  PageColours,
  PageNormals,
  Positions,
  Shadows,
  Detail,
  LodBias,
  // The rest are the scenery's.
  Noise,
  SkyTable,
  MultipleScattering,
  Plants,
  Foliage,
  Impostors,
  FlowMap,
  SceneColour,
  SceneDepth,
  Occlusion,
  History,
  Bloom,
  Exposure,
};

struct Format {
  GLenum internal = 0;
  GLenum channels = 0;
  GLenum type = 0;
  int bytes = 0;
};

inline constexpr Format kR8{GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1};
inline constexpr Format kRgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
inline constexpr Format kRgb10{GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4};
inline constexpr Format kRgba16Float{GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8};
inline constexpr Format kRgb32Float{GL_RGB32F, GL_RGB, GL_FLOAT, 12};
inline constexpr Format kRgba16Integer{GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT, 8};
inline constexpr Format kRgba32Integer{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16};
inline constexpr Format kRg8Integer{GL_RG8UI, GL_RG_INTEGER, GL_UNSIGNED_BYTE, 2};
inline constexpr Format kDepth{GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4};

class Texture {
 public:
  struct Options {
    Slot slot = Slot::Cells;
    Format format = kRgba8;
    glm::ivec2 size{1};
    int layers = 0;  ///< 0 for a plain 2D texture.
    int levels = 1;
    GLenum wrap = GL_CLAMP_TO_EDGE;
  };

  Texture() = default;
  /// Throws if the driver cannot hold it. Sampling starts as nearest.
  explicit Texture(const Options& options);

  void write(const void* texels, glm::ivec2 offset, glm::ivec2 size, int layer = 0,
             int level = 0) const;
  template <typename T>
  void write(const Grid<T>& grid, glm::ivec2 offset = {}, int layer = 0, int level = 0) const {
    write(grid.values.data(), offset, {grid.width, grid.height}, layer, level);
  }
  /// Writes a picture and, by halving it, each of the texture's smaller levels.
  void writeLevels(const Image& image, int layer = 0) const;
  /// Binds it too.
  void filter(GLenum minifying, GLenum magnifying) const;
  void bind() const { bind(options_.slot); }
  void bind(Slot slot) const;

  GLuint name() const { return handle_.name(); }
  glm::ivec2 size() const { return handle_ ? options_.size : glm::ivec2(0); }
  int layers() const { return options_.layers; }
  explicit operator bool() const { return static_cast<bool>(handle_); }

 private:
  GLenum target() const { return options_.layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D; }

  Options options_;
  Handle<deleteTexture> handle_;
  mutable std::pair<GLenum, GLenum> filter_{0, 0};
};

/// Creates a 2D texture that holds `grid`, whose values must match `format`.
template <typename T>
Texture makeTexture(Slot slot, Format format, const Grid<T>& grid) {
  Texture texture({.slot = slot, .format = format, .size = {grid.width, grid.height}});
  texture.write(grid);
  return texture;
}

/// Somewhere to draw. Making one binds it.
class Framebuffer {
 public:
  Framebuffer() = default;
  /// With colour and depth of its own, and `samples` for each pixel if that is not 0.
  explicit Framebuffer(glm::ivec2 size, int samples = 0);
  /// Draws into textures, which must outlive it. Either argument may be empty.
  Framebuffer(std::span<const Texture> colours, const Texture* depth);

  /// Binds it for drawing and reading, with a viewport over all of it.
  void bind() const;
  GLuint name() const { return handle_.name(); }
  glm::ivec2 size() const { return size_; }
  /// Copies its colour to `target`, which it leaves bound.
  void copyTo(GLuint target) const;

 private:
  glm::ivec2 size_{0};
  std::array<Handle<deleteRenderbuffer>, 2> storage_;
  Handle<deleteFramebuffer> handle_;
};

/// A texture with linear filtering, and a framebuffer that draws into it.
struct RenderTarget {
  RenderTarget() = default;
  RenderTarget(Slot slot, Format format, glm::ivec2 size)
      : texture({.slot = slot, .format = format, .size = size}),
        framebuffer({&texture, 1}, nullptr) {
    texture.filter(GL_LINEAR, GL_LINEAR);
  }

  Texture texture;
  Framebuffer framebuffer;
};

/// Whether `kRgba16Float` can be drawn into, which in OpenGL ES needs an extension.
bool hasFloatTargets();

/// Lets a library draw elsewhere in the middle of its caller's frame. While it lives, all of each
/// triangle is written; then the framebuffers, the viewport and the masks are as they were.
class StateGuard {
 public:
  StateGuard();
  StateGuard(const StateGuard&) = delete;
  StateGuard& operator=(const StateGuard&) = delete;
  ~StateGuard();

 private:
  GLuint drawn_ = integer(GL_DRAW_FRAMEBUFFER_BINDING);
  GLuint read_ = integer(GL_READ_FRAMEBUFFER_BINDING);
  bool scissored_ = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;
  glm::ivec4 viewport_{0};
  std::array<glm::u8vec4, 2> colourMasks_{};
  std::array<GLint, 2> polygonMode_{};
};

/// A buffer that is sent its contents only when they change.
class DataBuffer {
 public:
  /// Leaves it bound as the array buffer.
  template <typename T>
  void set(std::span<const T> items) {
    setBytes(std::as_bytes(items));
  }
  GLuint name() const { return buffer_.name(); }

 private:
  void setBytes(std::span<const std::byte> bytes);

  Buffer buffer_ = create<Buffer>(glGenBuffers);
  std::vector<std::byte> sent_;
};

struct Attribute {
  int size = 0;
  GLenum type = GL_FLOAT;  ///< Integers arrive as floats, not scaled.
  size_t offset = 0;
};

struct Layout {
  size_t size = 0;
  std::vector<Attribute> attributes;
};

/// A vertex array, with buffers of vertices, of 16-bit indices and of instances.
class Mesh {
 public:
  /// An instance's attributes take the locations after a vertex's.
  explicit Mesh(const Layout& vertex = {}, Layout instance = {});

  void setIndices(std::span<const uint16_t> indices) const;
  /// `count` indices from `first`, as triangles, for each of a run of the instances.
  void drawInstances(int first, int count, int firstInstance, int instanceCount) const;
  /// The vertices in order, or by the indices if there are any.
  void draw(GLenum mode, int count) const;

  DataBuffer vertices;
  DataBuffer instances;

 private:
  VertexArray array_ = create<VertexArray>(glGenVertexArrays);
  Buffer indices_ = create<Buffer>(glGenBuffers);
  Layout instance_;
  GLuint firstInstanceLocation_ = 0;
  mutable int pointedAt_ = -1;
  mutable bool indexed_ = false;
};

/// The bound framebuffer's pixels, top row first.
Image readPixels(glm::ivec2 size);
/// The same, but bottom row first, into rows that are `stride` pixels apart.
void readPixels(glm::ivec2 size, Rgba* target, int stride);

struct ShaderText {
  std::string name;
  std::string vertex;
  std::string fragment;
};

/// Each is a name, or a name and a value.
using Defines = std::vector<std::string>;

/// The sources of a program: a version line, `defines`, and then a file with every
/// `#include "FILE"` resolved. File names are relative to `shaders/`, which the build embeds.
ShaderText loadShaders(std::string_view vertexFile, std::string_view fragmentFile,
                       const Defines& defines = {});

/// Where the uniform block of `frame.glsl` is bound. It is the last that WebGL 2 promises.
inline constexpr GLuint kFrameBinding = 23;

inline void setUniform(GLint location, int value) { glUniform1i(location, value); }
inline void setUniform(GLint location, float value) { glUniform1f(location, value); }
inline void setUniform(GLint location, glm::vec2 value) { glUniform2fv(location, 1, &value.x); }
inline void setUniform(GLint location, glm::vec3 value) { glUniform3fv(location, 1, &value.x); }
inline void setUniform(GLint location, const glm::mat4& value) {
  glUniformMatrix4fv(location, 1, GL_FALSE, &value[0].x);
}
inline void setUniform(GLint location, const std::vector<glm::vec4>& values) {
  glUniform4fv(location, static_cast<GLsizei>(values.size()), &values[0].x);
}

class Program {
 public:
  Program() = default;
  /// Throws, with the driver's log, if it does not link.
  explicit Program(const ShaderText& text);

  void use() const { glUseProgram(name()); }
  /// Sets a uniform of the program, which must be in use. An unknown `uniformName` is ignored.
  template <typename T>
  const Program& set(const char* uniformName, const T& value) const {
    setUniform(glGetUniformLocation(name(), uniformName), value);
    return *this;
  }
  GLuint name() const { return handle_.name(); }
  explicit operator bool() const { return static_cast<bool>(handle_); }

 private:
  Handle<deleteProgram> handle_;
};

}  // namespace quadrel::gl
