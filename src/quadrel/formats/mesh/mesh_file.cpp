#include "quadrel/formats/mesh/mesh_file.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <istream>
#include <map>

#include "quadrel/formats/gltf/gltf_model.hpp"

namespace quadrel {
namespace {

/// tinyobjloader parses each line. It takes any word for 0 and counts no lines, so this looks over
/// its shoulder.
class ObjReader : std::streambuf {
 public:
  explicit ObjReader(InputMesh& file) : file_(file), original_(readFile(file.name)) {
    if (std::ranges::find(original_, 0) != original_.end())
      throw file.makeError(Cause::Malformed, "an OBJ file is plain text, and this is not");
    text_.assign(original_.begin(), original_.end());
    blankOutAsides();
    setg(text_.data(), text_.data(), text_.data() + text_.size());
  }

  void read() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, float x, float y, float z, float /*w*/) {
      static_cast<ObjReader*>(self)->addVertex({x, y, z});
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
      static_cast<ObjReader*>(self)->addFace({corners, static_cast<size_t>(count)});
    };
    callbacks.usemtl_cb = [](void* self, const char* name, int /*index*/) {
      static_cast<ObjReader*>(self)->useMaterial(name);
    };
    std::istream stream(this);
    tinyobj::LoadObjWithCallback(stream, callbacks, this);
    const PolygonMesh& mesh = file_.mesh;
    for (int half = 0; half < mesh.halfCount(); ++half) {
      if (mesh.from(half) < std::ssize(mesh.positions)) continue;
      line_ = mesh.faceOf(half).label.origin;
      fail(fmt::format("the face names vertex {}, but the file has {}", mesh.from(half) + 1,
                       mesh.positions.size()));
    }
  }

 private:
  /// A byte order mark, comments, and the breaks in lines that go on.
  void blankOutAsides() {
    if (text_.starts_with("\xEF\xBB\xBF")) text_.replace(0, 3, 3, ' ');
    for (size_t at = 0; (at = text_.find_first_of("#\\", at)) != std::string::npos; ++at) {
      const size_t end = std::min(text_.find_first_of("\r\n", at), text_.size());
      const size_t length = text_[at] == '#'                       ? end - at
                            : end != at + 1 || end == text_.size() ? 0
                            : text_.compare(end, 2, "\r\n") == 0   ? 3
                                                                   : 2;
      text_.replace(at, length, length, ' ');
    }
  }

  /// Moves `line_` to the line that was just parsed, and returns that.
  std::string_view catchUp() {
    const size_t end = text_.find_last_not_of("\r\n", gptr() - eback() - 1) + 1;
    const size_t first = text_.find_last_of("\r\n", end - 1) + 1;
    for (; counted_ < first; ++counted_) {
      const bool loneReturn = original_[counted_] == '\r' && original_[counted_ + 1] != '\n';
      line_ += original_[counted_] == '\n' || loneReturn ? 1 : 0;
    }
    return std::string_view(text_).substr(first, end - first);
  }

  [[noreturn]] void fail(std::string_view problem, Cause cause = Cause::Malformed) const {
    throw file_.makeError(cause, fmt::format("line {}: {}", line_, problem));
  }

  void addVertex(glm::vec3 position) {
    const std::string_view line = catchUp();
    size_t end = line.find('v') + 1;
    for (int axis = 0; axis < 3; ++axis) {
      const size_t first = std::min(line.find_first_not_of(" \t", end), line.size());
      end = std::min(line.find_first_of(" \t", first), line.size());
      const std::string_view word = line.substr(first, end - first);
      if (word.empty()) fail("a vertex needs three numbers");
      if (word.find_first_not_of("0123456789+-.eE") != std::string::npos ||
          word.find_first_of("0123456789") == std::string::npos || !std::isfinite(position[axis]))
        fail(fmt::format("{:.30} is not a finite number", word));
    }
    file_.mesh.positions.push_back(fromYUp(position));
  }

  void addFace(std::span<const tinyobj::index_t> corners) {
    catchUp();
    if (corners.size() < 3) fail("a face needs three corners");
    if (corners.size() > kMostFaceCorners)
      fail(fmt::format("the limit is {} corners to a face", kMostFaceCorners), Cause::TooLarge);
    if (file_.mesh.faceCount() == kMostMeshFaces)
      fail(fmt::format("the limit is {} faces", kMostMeshFaces), Cause::TooLarge);
    const auto known = static_cast<int>(file_.mesh.positions.size());
    vertices_.clear();
    for (const tinyobj::index_t& corner : corners) {
      const int index = corner.vertex_index;
      if (index == 0 || index < -known) fail("the face has a corner that names no vertex");
      vertices_.push_back(index > 0 ? index - 1 : known + index);
    }
    file_.mesh.addFace(vertices_, {material_, line_});
  }

  void useMaterial(const char* name) {
    const auto [entry, isNew] = numbers_.try_emplace(name, file_.materials.size());
    if (isNew) file_.materials.emplace_back(name);
    material_ = entry->second;
  }

  InputMesh& file_;
  std::vector<uint8_t> original_;
  std::string text_;
  size_t counted_ = 0;
  int line_ = 1;
  int material_ = 0;
  std::map<std::string, int> numbers_;
  std::vector<int> vertices_;
};

void readGltfPolygons(InputMesh& file) {
  const GltfModel model = readGltfModel(file.name, {.mostTriangles = kMostMeshFaces});
  for (const GltfMaterial& material : model.materials) file.materials.push_back(material.name);
  PolygonMesh& mesh = file.mesh;
  for (const GltfPrimitive& part : model.primitives) {
    if (file.objects.empty() || file.objects.back().second != part.name)
      file.objects.emplace_back(mesh.faceCount(), part.name);
    const auto first = static_cast<int>(mesh.positions.size());
    const auto vertex = [&](size_t i) { return first + static_cast<int>(part.indices[i]); };
    mesh.positions.insert(mesh.positions.end(), part.positions.begin(), part.positions.end());
    for (size_t i = 0; i < part.indices.size(); i += 3) {
      mesh.addFace(std::array{vertex(i), vertex(i + 1), vertex(i + 2)},
                   {static_cast<int>(part.material) + 1, mesh.faceCount()});
    }
  }
}

}  // namespace

InputMesh readMeshFile(const Path& path) {
  InputMesh file{.name = path.string()};
  sizeOfFile(path);
  if (isGltfFile(path)) {
    readGltfPolygons(file);
  } else if (extensionOf(path) == ".obj") {
    ObjReader(file).read();
  } else {
    throw fileError(Cause::Unsupported, path, "a mesh must be an .obj, .glb or .gltf file");
  }
  return file;
}

}  // namespace quadrel
