// Reflection from a dielectric: a Lambertian base and, with SPECULAR, a GGX lobe (Walter et al. 2007).
#ifndef BRDF_GLSL
#define BRDF_GLSL

// Schlick's approximation, between the reflectances at normal and at grazing incidence.
float evaluateFresnel(float cosine, float atNormal, float atGrazing) {
  float weight = 1.0 - cosine;
  float squared = weight * weight;
  return mix(atNormal, atGrazing, squared * squared * weight);
}

// The GGX lobe times pi and the cosine of incidence, so that it multiplies an irradiance over pi.
// `alpha` is the square of the perceptual roughness. The visibility term is Hammon's.
float evaluateGgx(vec3 normal, vec3 toEye, vec3 toLight, float alpha, float reflectance) {
  vec3 halfway = toEye + toLight;
  halfway *= inversesqrt(dot(halfway, halfway) + 1e-8);
  float lightCosine = max(dot(normal, toLight), 0.0);
  float eyeCosine = max(dot(normal, toEye), 0.02);
  float halfCosine = clamp(dot(normal, halfway), 0.0, 1.0);
  float root = alpha / (halfCosine * halfCosine * (alpha * alpha - 1.0) + 1.0);
  float visibility = 0.5 / mix(2.0 * lightCosine * eyeCosine, lightCosine + eyeCosine, alpha);
  return root * root * visibility * lightCosine * evaluateFresnel(dot(halfway, toLight), reflectance, 1.0);
}

// The radiance towards the eye. `sun` is an irradiance over pi, and `sky` a uniform radiance. What
// the lobe reflects is taken from the base, so a white surface under a uniform sky has its radiance.
vec3 shadeSurface(vec3 albedo, float roughness, vec3 normal, vec3 toEye, vec3 toSun, vec3 sun, vec3 sky) {
  vec3 diffuse = albedo * (sky + sun * max(dot(normal, toSun), 0.0));
#ifdef SPECULAR
  const float kReflectance = 0.03;
  float smoothness = 1.0 - roughness;
  float lobeAlbedo = evaluateFresnel(clamp(dot(normal, toEye), 0.0, 1.0), kReflectance, max(smoothness * smoothness, kReflectance));
  return mix(diffuse, sky, lobeAlbedo) + sun * evaluateGgx(normal, toEye, toSun, roughness * roughness, kReflectance);
#else
  return diffuse;
#endif
}

#endif
