#include "app/camera.hpp"

#include <fmt/format.h>
#include <glm/ext/matrix_clip_space.hpp>

#include <cmath>

#include "quadrel/formats/decimal.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel::app {
namespace {

constexpr double kSteepestPitch = 1.55;

double metreIn(const World& world) { return std::min(4. * world.geometry.cellSize, 1.); }

glm::dvec3 rotated(glm::dvec3 vector, double angle, glm::dvec3 axis) {
  return glm::dmat3(glm::rotate(glm::dmat4(1), angle, axis)) * vector;
}

/// Nothing unless the text is only finite numbers, with commas between them.
std::vector<double> numbersIn(std::string_view text) {
  std::vector<double> numbers;
  for (;; text.remove_prefix(1)) {
    const std::optional<double> number = takeDecimal(text);
    if (!number || !(std::abs(*number) < 1e9)) return {};
    numbers.push_back(*number);
    if (text.empty()) return numbers;
    if (text[0] != ',') return {};
  }
}

}  // namespace

std::vector<Viewpoint> viewpointsOf(const World& world, const Picker& picker) {
  if (!world.viewpoints.empty()) return world.viewpoints;
  const Bounds bounds = roughBounds(world.surface, world.geometry);
  const float size = std::max(bounds.radius(), 2 * world.geometry.cellSize);
  const auto over = [&](glm::vec2 offset, float height) {
    const glm::vec3 top(glm::vec2(bounds.centre()) + offset, bounds.high.z + size);
    const std::optional<Hit> hit = picker.cast({top});
    return glm::vec3(glm::vec2(top), (hit ? hit->position.z : bounds.centre().z) + height);
  };
  const float near = std::min(40 * world.geometry.cellSize, size / 2);
  const glm::vec3 middle = over({0, 0}, 0);
  const glm::vec3 standing = over({0, 0}, std::max(kEyeHeight * static_cast<float>(metreIn(world)),
                                                   world.geometry.cellSize * 0.9F));
  glm::vec3 opening = over({0.6F * near, -near}, 0.2F * near);
  opening.z = std::max(opening.z, middle.z + 0.45F * near);
  return {{"Opening", opening, middle},
          {"Ground", standing, standing + glm::vec3(-0.2F, 1, -0.12F) * near},
          {"Air", middle + glm::vec3(0.25F, -0.5F, 0.35F) * size, middle},
          {"Whole", bounds.centre() + glm::vec3(0.25F, -1.4F, 1.15F) * size,
           bounds.centre() - glm::vec3(0, 0, 0.1F * size)}};
}

Camera::Camera(const World& world, const Picker& picker)
    : world_(world), picker_(picker), bounds_(roughBounds(world.surface, world.geometry)) {
  visit(viewpointsOf(world, picker).front());
  if (std::ranges::none_of(*world.art.autotiles, &Autotile::isPixelArt))
    pose_.cellPixels = std::clamp(
        std::exp2(std::floor(std::log2(600. * world.geometry.cellSize / bounds_.radius()))), 8.,
        128.);
  if (world.geometry.isLevel()) setMode(Mode::Flat);
}

void Camera::goTo(std::string_view description) {
  std::vector<std::string> names;
  for (const Viewpoint& viewpoint : viewpointsOf(world_, picker_)) {
    names.push_back(lowerCase(viewpoint.name));
    // The last word or words of a name will do.
    if (fmt::format(" {}", names.back()).ends_with(lowerCase(fmt::format(" {}", description))))
      return visit(viewpoint);
  }
  if (description == "flat") return setMode(Mode::Flat);
  const bool flat = description.starts_with("flat:");
  const std::vector<double> n = numbersIn(description.substr(flat ? 5 : 0));
  if (flat && (n.size() == 1 || n.size() == 3) && n[0] >= 1e-3 && n[0] <= 4096) {
    pose_.mode = Mode::Flat;
    pose_.cellPixels = n[0];
    pose_.centre = n.size() == 3 ? glm::dvec2(n[1], -n[2]) * double{world_.geometry.cellSize}
                                 : glm::dvec2(bounds_.centre());
    return pan({0, 0});
  }
  if (flat || n.size() != 6 || glm::vec3(n[0], n[1], n[2]) == glm::vec3(n[3], n[4], n[5])) {
    throw Error(
        Cause::Malformed,
        fmt::format(
            "--camera {}: expected one of {}, flat, flat:PIXELS, flat:PIXELS,X,Y, or an eye "
            "and another point to look at as X,Y,Z,X,Y,Z",
            description, fmt::join(names, ", ")));
  }
  goTo({"", {n[0], n[1], n[2]}, {n[3], n[4], n[5]}});
}

void Camera::goTo(const Viewpoint& viewpoint) {
  if (mode() != Mode::Fly) pose_.mode = Mode::Orbit;
  pose_.eye = viewpoint.eye;
  pose_.distance = std::max(glm::distance(viewpoint.eye, viewpoint.target), 1e-6F);
  pose_.forward = glm::dvec3(viewpoint.target - viewpoint.eye) / pose_.distance;
  // Straight up or down has no left and right.
  if (glm::length(glm::cross(pose_.forward, up())) < 1e-3) {
    const glm::dvec3 north = std::abs(up().z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
    pose_.forward = glm::normalize(pose_.forward + 0.01 * north);
  }
  pose_.centre = viewpoint.target;
}

std::string Camera::description() const {
  if (mode() == Mode::Flat && !world_.geometry.isPlanet()) {
    const glm::dvec2 cell = pose_.centre / double{world_.geometry.cellSize};
    return fmt::format("flat:{:.6g},{:.6g},{:.6g}", pose_.cellPixels, cell.x, -cell.y);
  }
  const glm::dvec3 target = pose_.eye + pose_.forward * pose_.distance;
  return fmt::format("{:.6g}", fmt::join(std::array{pose_.eye.x, pose_.eye.y, pose_.eye.z, target.x,
                                                    target.y, target.z},
                                         ","));
}

double Camera::metre() const { return metreIn(world_); }

void Camera::visit(const Viewpoint& viewpoint) {
  goTo(viewpoint);
  // Where new heights lie wholly above the eye, it keeps its height over what it looks at.
  if (world_.geometry.isPlane() && pose_.eye.z < bounds_.low.z) {
    if (const std::optional<Hit> above = picker_.cast({viewpoint.target, {0, 0, 1}}))
      pose_.eye.z += above->distance;
  }
  if (world_.geometry.heights.empty() ||
      clearance().value_or(1e9) >= 0.3 * world_.geometry.cellSize)
    return;
  pose_.eye +=
      up() * (std::max(kEyeHeight * metre(), 0.9 * world_.geometry.cellSize) - *clearance());
}

void Camera::followGround() {
  bounds_ = roughBounds(world_.surface, world_.geometry);
  stayAboveGround();
}

void Camera::focusOn(CellRef cell, float cellsAway) {
  const Geometry& geometry = world_.geometry;
  const glm::vec3 target = world_.centreOf(cell);
  const glm::vec3 back =
      geometry.positionAt(world_.surface, cell.patch, glm::vec2(cell.x + 0.5F, cell.y + 1)) -
      target;
  const bool flat = mode() == Mode::Flat;
  goTo(
      {"",
       target + (geometry.normalOf(world_.surface, cell) * geometry.cellSize * 0.8F + back * 1.2F) *
                    cellsAway,
       target});
  if (flat) pose_.mode = Mode::Flat;
  pose_.cellPixels = std::exp2(std::round(std::log2(600 / cellsAway)));
}

void Camera::setMode(Mode mode) {
  if (mode == pose_.mode) return;
  const glm::dvec3 pivot = pose_.eye + pose_.forward * pose_.distance;
  if (mode == Mode::Flat) {
    pose_.centre = pivot;
  } else if (pose_.mode == Mode::Flat && !world_.geometry.isPlanet()) {
    if (const std::optional<Hit> hit = pick(glm::vec2(pose_.size) / 2.F))
      pose_.eye += glm::dvec3(hit->position) - pivot;
  }
  pose_.mode = mode;
  if (mode == Mode::Flat) return;
  stayAboveGround();
  if (const auto hit = picker_.cast({pose_.eye, pose_.forward}); hit && mode == Mode::Orbit)
    pose_.distance = hit->distance;
}

void Camera::turn(glm::vec2 angles) {
  if (mode() == Mode::Flat) return;
  const glm::dvec3 pivot = pose_.eye + pose_.forward * pose_.distance;
  const bool orbits = mode() == Mode::Orbit;
  if (orbits && world_.geometry.isPlanet() && glm::length(pivot) < world_.geometry.radius / 2)
    return pan(angles * view().focalLength() / 2.F);
  const glm::dvec3 axis = orbits ? glm::dvec3(world_.geometry.upAt(pivot)) : up();
  const double pitch = std::asin(std::clamp(glm::dot(pose_.forward, axis), -1., 1.));
  // An orbit stays above its pivot.
  const double highest = orbits ? std::max(pitch, -0.03) : kSteepestPitch;
  const double change = std::clamp(pitch - angles.y, -kSteepestPitch, highest) - pitch;
  pose_.forward = glm::normalize(rotated(rotated(pose_.forward, change, right()), -angles.x, axis));
  if (orbits) pose_.eye = pivot - pose_.forward * pose_.distance;
  stayAboveGround();
}

// On a planet the whole camera turns about its centre, so that level motion stays level.
void Camera::shift(glm::dvec3 by) {
  const glm::dvec3 level = by - up() * glm::dot(by, up());
  if (world_.geometry.isPlanet() && glm::length(level) > 1e-9) {
    const glm::dvec3 axis = glm::normalize(glm::cross(up(), level));
    const double angle = glm::length(level) / world_.geometry.radius;
    pose_.eye = rotated(pose_.eye + by - level, angle, axis);
    pose_.forward = rotated(pose_.forward, angle, axis);
  } else {
    pose_.eye += by;
  }
  stayAboveGround();
}

void Camera::pan(glm::vec2 pixels) {
  if (mode() == Mode::Flat && world_.geometry.radius == 0) {
    pose_.centre += glm::dvec2(-pixels.x, pixels.y) * (world_.geometry.cellSize / pose_.cellPixels);
    pose_.centre = glm::clamp(pose_.centre, glm::dvec2(bounds_.low), glm::dvec2(bounds_.high));
    return;
  }
  const double reach =
      mode() == Mode::Flat
          ? 1
          : std::min(pose_.distance,
                     3 * std::abs(clearance().value_or(pose_.distance)) + 5 * metre());
  const double metres = reach / view().focalLength();
  shift((right() * double{-pixels.x} + glm::cross(up(), right()) * double{pixels.y}) * metres);
}

void Camera::zoom(float factor, glm::vec2 pixel) {
  if (mode() == Mode::Flat) {
    const glm::vec2 offCentre = pixel - glm::vec2(pose_.size) / 2.F;
    const double whole =
        std::min(world_.geometry.cellSize * pose_.size.y / (4. * bounds_.radius()), 4.);
    pose_.centre +=
        glm::dvec2(offCentre.x, -offCentre.y) * (world_.geometry.cellSize / pose_.cellPixels);
    pose_.cellPixels = std::clamp(pose_.cellPixels / factor, whole, 1024.);
    // Steps that should come back to a whole size do so exactly, which keeps pixel art even.
    if (std::abs(pose_.cellPixels / std::max(std::round(pose_.cellPixels), 1.) - 1) < 0.02)
      pose_.cellPixels = std::round(pose_.cellPixels);
    if (world_.geometry.radius == 0) pan(offCentre);
    return;
  }
  if (const auto hit = picker_.cast({pose_.eye, pose_.forward}); hit && factor < 1)
    pose_.distance = hit->distance;
  const double distance =
      std::clamp(pose_.distance * factor, metre(), 8. * bounds_.radius() + 50 * metre());
  pose_.eye += pose_.forward * (pose_.distance - distance);
  pose_.distance = distance;
  stayAboveGround();
}

void Camera::move(glm::vec3 seconds) {
  if (seconds == glm::vec3(0)) return;
  if (mode() == Mode::Flat)
    return pan(glm::round(glm::vec2(-seconds.x, seconds.y) * static_cast<float>(pose_.size.y)));
  const double walking = 2.5 * world_.geometry.cellSize;
  const double speed =
      mode() == Mode::Walk
          ? walking
          : 2 * walking + 1.2 * std::abs(clearance().value_or(bounds_.distanceTo(pose_.eye)));
  const glm::dvec3 ahead = mode() == Mode::Fly ? pose_.forward : glm::cross(up(), right());
  shift((right() * double{seconds.x} + ahead * double{seconds.y} + up() * double{seconds.z}) *
        speed);
}

std::optional<double> Camera::clearance() const {
  // Ground that faces down is the roof of an arch, with open air beneath it.
  std::optional<double> height;
  for (const double sense : {-1., 1.}) {
    const std::optional<Hit> hit = picker_.cast({pose_.eye, up() * sense});
    const bool facesUp =
        hit && glm::dot(world_.geometry.normalOf(world_.surface, hit->cell), glm::vec3(up())) > 0;
    if (facesUp && (!height || sense > 0)) height = -sense * hit->distance;
    if (height && world_.geometry.takesHeights()) break;
  }
  const float water = world_.waterLevelAt(
      0, glm::dvec2(pose_.eye.x, -pose_.eye.y) / double{world_.geometry.cellSize});
  if (water == kNoWater) return height;
  const double overWater = world_.geometry.altitudeOf(pose_.eye) - water;
  return std::min(height.value_or(overWater), overWater);
}

void Camera::stayAboveGround() {
  const std::optional<double> height = clearance();
  const double least = mode() == Mode::Walk
                           ? std::max(kEyeHeight * metre(), 0.2 * world_.geometry.cellSize)
                           : 0.3 * world_.geometry.cellSize;
  if (height && (*height < least || mode() == Mode::Walk)) pose_.eye += up() * (least - *height);
}

FlatView Camera::flatView() const {
  const glm::dvec2 centre =
      glm::dvec2(pose_.centre.x, -pose_.centre.y) * (pose_.cellPixels / world_.geometry.cellSize);
  return {0, pose_.cellPixels, glm::ivec2(glm::round(centre)) - pose_.size / 2, pose_.size};
}

View Camera::view() const {
  const glm::vec2 size(pose_.size);
  if (mode() == Mode::Flat) {
    const double metres = world_.geometry.cellSize / pose_.cellPixels;
    const glm::ivec2 origin = flatView().origin;
    const float depth = 2 * bounds_.radius() + 1;
    const glm::dvec3 eye(origin.x * metres, -origin.y * metres, bounds_.high.z + depth);
    const glm::vec2 extent = size * static_cast<float>(metres);
    if (world_.geometry.isPlanet()) {
      // On a planet, above is over the place where the camera is.
      return {glm::lookAt(up() * double{depth}, glm::dvec3(0), glm::cross(up(), right())),
              glm::ortho(-extent.x / 2, extent.x / 2, -extent.y / 2, extent.y / 2, 0.F, depth),
              pose_.size};
    }
    return {glm::translate(glm::dmat4(1), -eye),
            glm::ortho(0.F, extent.x, -extent.y, 0.F, 0.F, 3 * depth), pose_.size};
  }
  // The near plane moves out with the height, which keeps the depth buffer fine enough for shores.
  const float toBounds = bounds_.distanceTo(pose_.eye);
  const auto near = static_cast<float>(std::max(
      {0.1 * std::min(clearance().value_or(0), pose_.distance), 0.5 * toBounds, 0.15 * metre()}));
  const float far = toBounds + 2.5F * bounds_.radius() + near + 10 * static_cast<float>(metre());
  return View::lookingAt(pose_.eye, pose_.eye + pose_.forward, up(), pose_.size, near, far);
}

FrameStats Camera::draw(Scene& scene, double seconds, unsigned framebuffer,
                        std::span<const Marker> markers) const {
  return showsGrid() ? scene.draw(flatView(), seconds, framebuffer)
                     : scene.draw(view(), seconds, framebuffer, markers);
}

}  // namespace quadrel::app
