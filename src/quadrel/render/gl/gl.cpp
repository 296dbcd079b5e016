#include "quadrel/render/gl/gl.hpp"

#include <fmt/format.h>

#include <cstring>

#include "quadrel/base/error.hpp"

namespace quadrel::gl {
namespace {

constexpr std::array kSamplerNames{"uCells",
                                   "uOverlays",
                                   "uPoints",
                                   "uBaked",
                                   "uTiles",
                                   "uColours",
                                   "uMasks",
                                   "uNormals",
                                   "uPieceTable",
                                   "uPieces",
                                   "uPageColours",
                                   "uPageNormals",
                                   "uPositions",
                                   "uShadows",
                                   "uDetail",
                                   "uLodBias",
                                   "uNoise",
                                   "uSkyTable",
                                   "uMultipleScattering",
                                   "uPlants",
                                   "uFoliage",
                                   "uImpostors",
                                   "uFlowMap",
                                   "uSceneColour",
                                   "uSceneDepth",
                                   "uOcclusion",
                                   "uHistory",
                                   "uBloom",
                                   "uExposure"};
static_assert(kSamplerNames.size() == static_cast<size_t>(Slot::Exposure) + 1);

Handle<deleteShader> compile(GLenum stage, const std::string& source) {
  Handle<deleteShader> shader(glCreateShader(stage));
  const char* text = source.c_str();
  glShaderSource(shader.name(), 1, &text, nullptr);
  glCompileShader(shader.name());
  return shader;
}

std::string logOf(PFNGLGETSHADERINFOLOGPROC read, GLuint object) {
  std::array<char, 2048> log{};
  read(object, log.size(), nullptr, log.data());
  return log.data();
}

void requireComplete(glm::ivec2 size) {
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error(Cause::TooLarge,
                fmt::format("the graphics driver cannot draw {}x{} pixels", size.x, size.y));
  }
}

void point(const Layout& layout, GLuint location, size_t first) {
  for (const auto [size, type, offset] : layout.attributes) {
    glVertexAttribPointer(location++, size, type, GL_FALSE, static_cast<GLsizei>(layout.size),
                          reinterpret_cast<void*>(first * layout.size + offset));
  }
}

}  // namespace

int integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

void requireNoError(const char* doing) {
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return;
  forgetErrors();
  if (error == GL_OUT_OF_MEMORY)
    throw Error(Cause::TooLarge,
                fmt::format("the graphics driver ran out of memory while {}", doing));
  throw Error(Cause::Unsupported, fmt::format("OpenGL error {:#x} while {}", error, doing));
}

void forgetErrors() {
  // There is a flag for each sort of error. A lost context reports one for ever.
  for (int flag = 0; flag < 8 && glGetError() != GL_NO_ERROR; ++flag) continue;
}

Traffic& traffic() {
  thread_local Traffic sent;
  return sent;
}

Texture::Texture(const Options& options)
    : options_(options), handle_(create<Handle<deleteTexture>>(glGenTextures)) {
  const Format& format = options.format;
  const auto internal = static_cast<GLint>(format.internal);
  forgetErrors();  // They may be the host's, and would be taken for a failed allocation.
  bind();
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  glTexParameteri(target(), GL_TEXTURE_MAX_LEVEL, options.levels - 1);
  glTexParameteri(target(), GL_TEXTURE_WRAP_S, static_cast<GLint>(options.wrap));
  glTexParameteri(target(), GL_TEXTURE_WRAP_T, static_cast<GLint>(options.wrap));
  filter(options.levels > 1 ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST, GL_NEAREST);
  for (int level = 0; level < options.levels; ++level) {
    const glm::ivec2 size = glm::max(options.size >> level, 1);
    if (options.layers > 0) {
      glTexImage3D(target(), level, internal, size.x, size.y, options.layers, 0, format.channels,
                   format.type, nullptr);
    } else {
      glTexImage2D(target(), level, internal, size.x, size.y, 0, format.channels, format.type,
                   nullptr);
    }
  }
  if (glGetError() == GL_NO_ERROR) return;
  forgetErrors();
  throw Error(Cause::TooLarge,
              fmt::format("the graphics driver cannot hold a texture of {}x{} pixels and {} layers",
                          options.size.x, options.size.y, std::max(options.layers, 1)));
}

void Texture::bind(Slot slot) const {
  glActiveTexture(GL_TEXTURE0 + static_cast<int>(slot));
  glBindSampler(static_cast<GLuint>(slot), 0);
  glBindTexture(target(), name());
}

void Texture::filter(GLenum minifying, GLenum magnifying) const {
  bind();
  if (const std::pair wanted(minifying, magnifying); std::exchange(filter_, wanted) == wanted)
    return;
  glTexParameteri(target(), GL_TEXTURE_MIN_FILTER, static_cast<GLint>(minifying));
  glTexParameteri(target(), GL_TEXTURE_MAG_FILTER, static_cast<GLint>(magnifying));
}

void Texture::write(const void* texels, glm::ivec2 offset, glm::ivec2 size, int layer,
                    int level) const {
  const auto [internal, channels, type, bytes] = options_.format;
  traffic().uploadedBytes += int64_t{bytes} * size.x * size.y;
  bind();
  // Whatever the host has set for its own uploads would be applied to this one.
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  for (const GLenum name : {GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES,
                            GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_ROW_LENGTH})
    glPixelStorei(name, 0);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (options_.layers > 0) {
    glTexSubImage3D(target(), level, offset.x, offset.y, layer, size.x, size.y, 1, channels, type,
                    texels);
  } else {
    glTexSubImage2D(target(), level, offset.x, offset.y, size.x, size.y, channels, type, texels);
  }
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

void Texture::writeLevels(const Image& image, int layer) const {
  write(image, {}, layer);
  Image smaller;
  for (int level = 1; level < options_.levels; ++level) {
    smaller = halved(level == 1 ? image : smaller);
    write(smaller, {}, layer, level);
  }
}

Framebuffer::Framebuffer(glm::ivec2 size, int samples)
    : size_(size), handle_(create<Handle<deleteFramebuffer>>(glGenFramebuffers)) {
  bind();
  const auto attach = [&](GLenum attachment, GLenum format) {
    auto buffer = create<Handle<deleteRenderbuffer>>(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
    return buffer;
  };
  storage_ = {attach(GL_COLOR_ATTACHMENT0, GL_RGBA8), attach(GL_DEPTH_ATTACHMENT, kDepth.internal)};
  requireComplete(size);
}

Framebuffer::Framebuffer(std::span<const Texture> colours, const Texture* depth)
    : size_((depth != nullptr ? *depth : colours[0]).size()),
      handle_(create<Handle<deleteFramebuffer>>(glGenFramebuffers)) {
  bind();
  std::vector<GLenum> targets;
  for (const Texture& colour : colours) {
    targets.push_back(GL_COLOR_ATTACHMENT0 + targets.size());
    glFramebufferTexture2D(GL_FRAMEBUFFER, targets.back(), GL_TEXTURE_2D, colour.name(), 0);
  }
  glDrawBuffers(static_cast<GLsizei>(targets.size()), targets.data());
  glReadBuffer(targets.empty() ? GL_NONE : targets[0]);
  if (depth != nullptr)
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth->name(), 0);
  requireComplete(size_);
}

void Framebuffer::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, name());
  glViewport(0, 0, size().x, size().y);
}

void Framebuffer::copyTo(GLuint target) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, name());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
  glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target);
}

bool hasFloatTargets() {
  for (int index = 0, count = isEs() ? integer(GL_NUM_EXTENSIONS) : 0; index < count; ++index) {
    const std::string_view name = reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index));
    if (name.ends_with("EXT_color_buffer_float") || name.ends_with("EXT_color_buffer_half_float"))
      return true;
  }
  return !isEs();
}

StateGuard::StateGuard() {
  glGetIntegerv(GL_VIEWPORT, &viewport_.x);

  glDisable(GL_SCISSOR_TEST);
  if (isEs()) {  // It has one mask for all targets, and no polygon mode.
    glGetBooleanv(GL_COLOR_WRITEMASK, &colourMasks_[0].r);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    return;
  }
  glGetIntegerv(GL_POLYGON_MODE, polygonMode_.data());
  for (GLuint i = 0; i < colourMasks_.size(); ++i) {
    glGetBooleani_v(GL_COLOR_WRITEMASK, i, &colourMasks_[i].r);
    glColorMaski(i, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  }
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

StateGuard::~StateGuard() {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn_);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, read_);
  glViewport(viewport_.x, viewport_.y, viewport_.z, viewport_.w);
  if (scissored_) glEnable(GL_SCISSOR_TEST);
  if (isEs()) {
    glColorMask(colourMasks_[0].r, colourMasks_[0].g, colourMasks_[0].b, colourMasks_[0].a);
    return;
  }
  for (GLuint i = 0; i < colourMasks_.size(); ++i)
    glColorMaski(i, colourMasks_[i].r, colourMasks_[i].g, colourMasks_[i].b, colourMasks_[i].a);
  glPolygonMode(GL_FRONT_AND_BACK, polygonMode_[0]);
}

void DataBuffer::setBytes(std::span<const std::byte> bytes) {
  glBindBuffer(GL_ARRAY_BUFFER, name());
  if (bytes.size() == sent_.size() &&
      (bytes.empty() || std::memcmp(bytes.data(), sent_.data(), bytes.size()) == 0))
    return;
  sent_.assign(bytes.begin(), bytes.end());
  // New storage, so that the driver need not wait for the last frame to finish with the old.
  glBufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), GL_STREAM_DRAW);
  traffic().uploadedBytes += std::ssize(bytes);
}

Mesh::Mesh(const Layout& vertex, Layout instance)
    : instance_(std::move(instance)), firstInstanceLocation_(vertex.attributes.size()) {
  glBindVertexArray(array_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices.name());
  point(vertex, 0, 0);
  for (GLuint location = 0; location < firstInstanceLocation_ + instance_.attributes.size();
       ++location) {
    glEnableVertexAttribArray(location);
    glVertexAttribDivisor(location, location < firstInstanceLocation_ ? 0 : 1);
  }
}

void Mesh::setIndices(std::span<const uint16_t> indices) const {
  glBindVertexArray(array_.name());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()),
               indices.data(), GL_STATIC_DRAW);
  traffic().uploadedBytes += static_cast<int64_t>(indices.size_bytes());
  indexed_ = true;
}

void Mesh::drawInstances(int first, int count, int firstInstance, int instanceCount) const {
  glBindVertexArray(array_.name());
  // OpenGL 3.3 has no base instance, so the attributes move instead.
  if (std::exchange(pointedAt_, firstInstance) != firstInstance) {
    glBindBuffer(GL_ARRAY_BUFFER, instances.name());
    point(instance_, firstInstanceLocation_, firstInstance);
  }
  glDrawElementsInstanced(GL_TRIANGLES, count, GL_UNSIGNED_SHORT,
                          reinterpret_cast<void*>(first * sizeof(uint16_t)), instanceCount);
  ++traffic().drawCalls;
  traffic().triangles += int64_t{count / 3} * instanceCount;
}

void Mesh::draw(GLenum mode, int count) const {
  glBindVertexArray(array_.name());
  indexed_ ? glDrawElements(mode, count, GL_UNSIGNED_SHORT, nullptr) : glDrawArrays(mode, 0, count);
  ++traffic().drawCalls;
  if (mode == GL_TRIANGLES) traffic().triangles += count / 3;
}

void readPixels(glm::ivec2 size, Rgba* target, int stride) {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glPixelStorei(GL_PACK_SKIP_PIXELS, 0);
  glPixelStorei(GL_PACK_SKIP_ROWS, 0);
  glPixelStorei(GL_PACK_ALIGNMENT, 4);
  glPixelStorei(GL_PACK_ROW_LENGTH, stride);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, target);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

Image readPixels(glm::ivec2 size) {
  Image image(size.x, size.y);
  readPixels(size, image.values.data(), size.x);
  for (int y = 0; y < size.y / 2; ++y) {
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.x, &image.at(0, size.y - 1 - y));
  }
  return image;
}

Program::Program(const ShaderText& text) : handle_(glCreateProgram()) {
  const auto vertex = compile(GL_VERTEX_SHADER, text.vertex);
  const auto fragment = compile(GL_FRAGMENT_SHADER, text.fragment);
  glAttachShader(name(), vertex.name());
  glAttachShader(name(), fragment.name());
  glLinkProgram(name());
  GLint linked = 0;
  glGetProgramiv(name(), GL_LINK_STATUS, &linked);
  if (linked == 0) {
    throw Error(Cause::Unsupported, fmt::format("the graphics driver rejects the shader {}: {}{}{}",
                                                text.name, logOf(glGetShaderInfoLog, vertex.name()),
                                                logOf(glGetShaderInfoLog, fragment.name()),
                                                logOf(glGetProgramInfoLog, name())));
  }
  use();
  for (int slot = 0; slot < std::ssize(kSamplerNames); ++slot)
    glUniform1i(glGetUniformLocation(name(), kSamplerNames[slot]), slot);
  if (const GLuint block = glGetUniformBlockIndex(name(), "Frame"); block != GL_INVALID_INDEX)
    glUniformBlockBinding(name(), block, kFrameBinding);
}

}  // namespace quadrel::gl
