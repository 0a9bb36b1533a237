#pragma once

/// GLSL 3.30. Positions reach the fragment stage relative to the eye, so that their derivatives, which give the flat
/// normals, stay precise kilometres from the origin.
namespace shakedown::shaders {

constexpr auto common = R"(#version 330 core
uniform vec3 towardSun;
const vec3 haze = vec3(0.80, 0.87, 0.93);
)";

constexpr auto depthVertex = R"(
in vec3 vertexPosition;
uniform mat4 modelMatrix;
uniform mat4 worldToSun;
void main() { gl_Position = worldToSun * (modelMatrix * vec4(vertexPosition, 1.0)); }
)";

constexpr auto depthFragment = "void main() {}";

constexpr auto surfaceVertex = R"(
in vec3 vertexPosition;
in vec3 vertexColor;
uniform mat4 modelMatrix;
uniform mat4 eyeToClip;
uniform mat4 worldToSun;
uniform vec3 eyeAt;
out vec3 fromEye;
out vec3 colour;
out vec3 inSun;
#ifdef TEXTURED
in vec2 vertexTexCoord;
out vec2 uv;
#endif
void main() {
#ifdef TEXTURED
    uv = vertexTexCoord;
#endif
    vec4 world = modelMatrix * vec4(vertexPosition, 1.0);
    fromEye = world.xyz - eyeAt;
    colour = vertexColor;
    inSun = (worldToSun * world).xyz * 0.5 + 0.5;
    gl_Position = eyeToClip * vec4(fromEye, 1.0);
}
)";

constexpr auto litFragment = R"(
in vec3 fromEye;
in vec3 colour;
in vec3 inSun;
uniform sampler2DShadow shadowMap;
uniform vec2 hazeRange;
#ifdef TEXTURED
in vec2 uv;
uniform sampler2D picture;
uniform vec4 tint; // Its last part is the least opacity that is drawn.
#endif
out vec4 result;
void main() {
#ifdef TEXTURED
    vec4 texel = texture(picture, uv);
    if (texel.a < tint.a) discard;
    vec3 colour = texel.rgb * tint.rgb;
#endif
    vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
    vec2 toEdge = min(inSun.xy, 1.0 - inSun.xy);
    float shadowed = (1.0 - texture(shadowMap, vec3(inSun.xy, inSun.z - 0.0004))) * clamp(min(toEdge.x, toEdge.y) * 14.0, 0.0, 1.0);
    vec3 light = mix(vec3(0.20, 0.21, 0.18), vec3(0.33, 0.39, 0.50), normal.y * 0.5 + 0.5)
               + vec3(1.0, 0.92, 0.76) * max(dot(normal, towardSun), 0.0) * (1.0 - shadowed);
    float hazed = clamp((length(fromEye) - hazeRange.x) / hazeRange.y, 0.0, 1.0);
    result = vec4(mix(colour * sqrt(light), haze, hazed * (0.6 + 0.4 * hazed)), 1.0);
}
)";

constexpr auto ghostFragment = R"(
in vec3 fromEye;
out vec4 result;
void main() {
    vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
    result = vec4(vec3(0.80, 0.88, 0.95) + 0.14 * dot(normal, towardSun), 0.3);
}
)";

constexpr auto glassFragment = R"(
in vec3 fromEye;
in vec3 colour;
out vec4 result;
void main() {
    vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
    result = vec4(colour * (0.7 + 0.3 * dot(normal, towardSun)), 0.35);
}
)";

constexpr auto wireFragment = R"(
out vec4 result;
void main() { result = vec4(0.04, 0.06, 0.1, 0.55); }
)";

/// Draws paint slightly nearer than it really is, and nearer than points, so that it lies over the painted surface.
constexpr auto paintVertex = R"(
in vec3 vertexPosition;
in vec3 vertexColor;
uniform mat4 modelMatrix;
uniform mat4 eyeToClip;
uniform vec3 eyeAt;
out vec3 colour;
void main() {
    colour = vertexColor;
    gl_Position = eyeToClip * vec4(((modelMatrix * vec4(vertexPosition, 1.0)).xyz - eyeAt) * 0.994, 1.0);
}
)";

constexpr auto paintFragment = R"(
in vec3 colour;
out vec4 result;
void main() { result = vec4(colour, 0.8); }
)";

/// Draws a tinted sheet slightly nearer than it really is, so that rough ground does not poke through it.
constexpr auto tintVertex = R"(
in vec3 vertexPosition;
in vec3 vertexColor;
uniform mat4 modelMatrix;
uniform mat4 eyeToClip;
uniform vec3 eyeAt;
out vec3 colour;
void main() {
    vec3 fromEye = (modelMatrix * vec4(vertexPosition, 1.0)).xyz - eyeAt;
    colour = vertexColor;
    gl_Position = eyeToClip * vec4(fromEye - normalize(fromEye) * 0.4, 1.0);
}
)";

constexpr auto tintFragment = R"(
in vec3 colour;
out vec4 result;
void main() { result = vec4(colour, 0.24); }
)";

/// Draws points as large as the gaps between them, and slightly nearer, so that a floor does not hide half of them.
constexpr auto pointVertex = R"(
in vec3 vertexPosition;
in vec3 vertexColor;
uniform mat4 eyeToClip;
uniform vec3 eyeAt;
uniform float spacing;
uniform float pixelsAtAMetre;
out vec3 colour;
void main() {
    vec3 fromEye = vertexPosition - eyeAt;
    colour = vertexColor;
    gl_Position = eyeToClip * vec4(fromEye * 0.996, 1.0);
    gl_PointSize = clamp(spacing * pixelsAtAMetre / gl_Position.w, 1.0, pixelsAtAMetre / 110.0 + 1.0);
}
)";

constexpr auto pointFragment = R"(
in vec3 colour;
out vec4 result;
void main() { result = vec4(colour, 1.0); }
)";

constexpr auto skyVertex = R"(
in vec3 vertexPosition;
uniform mat4 clipToEye;
out vec3 sight;
void main() {
    vec4 far = clipToEye * vec4(vertexPosition.xy, 0.0, 1.0);
    sight = far.xyz / far.w;
    gl_Position = vec4(vertexPosition.xy, 1.0, 1.0);
}
)";

constexpr auto skyFragment = R"(
in vec3 sight;
out vec4 result;
float zigzag(float x) { return abs(fract(x) * 2.0 - 1.0); }
float ridge(vec2 bearing, float seed) {
    return 0.5 * zigzag(bearing.x * 1.3 + bearing.y * 0.9 + seed) + 0.35 * zigzag(bearing.y * 2.9 - bearing.x * 2.1 + seed * 2.0)
         + 0.15 * zigzag(bearing.x * 6.7 + bearing.y * 5.3);
}
void main() {
    vec3 ray = normalize(sight);
    vec3 sky = mix(haze, vec3(0.27, 0.53, 0.86), sqrt(clamp(ray.y * 1.7 + 0.02, 0.0, 1.0)));
    float glow = max(dot(ray, towardSun), 0.0);
    glow *= glow; glow *= glow; glow *= glow;
    sky += vec3(0.35, 0.28, 0.14) * glow;
    vec2 bearing = ray.xz / max(length(ray.xz), 0.001);
    float clear = clamp(ray.y * 7.0 + 0.75, 0.0, 1.0);
    if (ray.y < 0.085 * ridge(bearing, 0.3) - 0.005) sky = mix(haze, vec3(0.66, 0.76, 0.88), clear);
    if (ray.y < 0.075 * ridge(bearing.yx, 0.71) - 0.04) sky = mix(haze, vec3(0.57, 0.69, 0.80), clear);
    result = vec4(sky, 1.0);
}
)";

} // namespace shakedown::shaders
