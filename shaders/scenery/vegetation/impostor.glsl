// An impostor's quad stands at the middle of its plant, facing the viewer.

// Half its width and height, in heights of the plant. `shape` is the model's radius and extent,
// and `rise` the sine of the viewer's elevation. A margin keeps neighbouring pictures apart.
vec2 impostorReach(vec2 shape, float rise) {
  float tall = 0.5 * sqrt(max(1.0 - rise * rise, 0.0)) + shape.x * abs(rise);
  return 1.05 * vec2(shape.x, min(tall, 0.5 * shape.y));
}
