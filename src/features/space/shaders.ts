import { FAR_RADIUS, LARGEST_SCALE, RADIUS } from './projection';

export const TEXTURE_WIDTH = 1024;
/** Each instance draws this many nodes. With one each, the cost of an instance would dominate. */
export const BATCH = 256;
const COLORS = 8;
export const FLAGS = { researched: 1, folded: 2, selected: 4, onPath: 8 };

const float = (value: number): string => value.toFixed(3);

const CONSTANTS = /* glsl */ `
  const int RESEARCHED = ${FLAGS.researched};
  const int FOLDED = ${FLAGS.folded};
  const int SELECTED = ${FLAGS.selected};
  const int ON_PATH = ${FLAGS.onPath};
  const float GEM = 1.15; // from its centre to a tip, in radii
  uniform vec3 background;
  uniform vec3 accent;
  uniform float pixelRatio;
`;

const NODE_DATA = /* glsl */ `
  ${CONSTANTS}
  uniform sampler2D places; // x, y, z, size
  uniform sampler2D traits; // parent, branch, flags, opacity of the line to the parent
  uniform sampler2D list; // the nodes to draw
  uniform int count;
  uniform vec2 viewport;
  uniform vec3 colors[${COLORS}];
  uniform float focusDistance;
  uniform float near;

  const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

  vec4 read(sampler2D data, int node) {
    return texelFetch(data, ivec2(node % ${TEXTURE_WIDTH}, node / ${TEXTURE_WIDTH}), 0);
  }
  int listedNode() {
    int at = gl_InstanceID * ${BATCH} + int(position.z);
    return at < count ? int(read(list, at).x) : -1;
  }
  vec4 inView(vec3 place) { return viewMatrix * vec4(place, 1.0); }
  vec3 colorOf(float branch) { return branch < 0.0 ? accent : colors[int(branch) % ${COLORS}]; }
  float haze(float depth) { return 0.6 * smoothstep(0.95, 1.9, depth / focusDistance); }
  vec4 shifted(vec4 clip, vec2 pixels) {
    return vec4(clip.xy + 2.0 * pixels / viewport * clip.w, clip.zw);
  }
`;

/** A node is a square that faces the camera, shaded as a ball or, when researched, as a gem. */
export const NODE_SHADERS = {
  vertexShader: /* glsl */ `
    ${NODE_DATA}
    out vec2 offset;
    flat out vec4 color;
    flat out float radius;
    flat out int flags;

    void main() {
      int node = listedNode();
      gl_Position = NOWHERE;
      if (node < 0) return;
      vec4 place = read(places, node);
      vec4 trait = read(traits, node);
      vec4 clip = projectionMatrix * inView(place.xyz);
      float scale = min(0.5 * viewport.y * projectionMatrix[1][1] / clip.w, ${float(LARGEST_SCALE)});
      flags = int(trait.z);
      radius = max(
        (${float(RADIUS.least)} + ${float(RADIUS.added)} * place.w) * scale,
        ${float(FAR_RADIUS.least)} + ${float(FAR_RADIUS.added)} * place.w
      );
      bool isSelected = (flags & SELECTED) != 0;
      float extent = (flags & RESEARCHED) != 0 ? radius * GEM : radius;
      offset = position.xy * (extent + (isSelected ? 6.0 : 1.0));
      color = vec4(colorOf(trait.y), isSelected ? 0.0 : haze(clip.w));
      gl_Position = shifted(clip, offset);
    }
  `,
  fragmentShader: /* glsl */ `
    ${CONSTANTS}
    in vec2 offset;
    flat in vec4 color;
    flat in float radius;
    flat in int flags;

    float inside(float edge) { return clamp(0.5 - edge * pixelRatio, 0.0, 1.0); }
    float bar(vec2 at) { return max(abs(at.x) - 0.55 * radius, abs(at.y) - 0.14 * radius); }

    void main() {
      vec2 unit = offset / radius;
      bool isGem = (flags & RESEARCHED) != 0;
      float edge = radius * (isGem ? 0.707 * (abs(unit.x) + abs(unit.y) - GEM) : length(unit) - 1.0);
      vec3 normal = isGem
        ? normalize(vec3(0.6 * clamp(offset * pixelRatio, -1.0, 1.0), 0.7))
        : vec3(unit, sqrt(max(0.0, 1.0 - dot(unit, unit))));
      float light = max(0.0, dot(normal, vec3(-0.38, 0.56, 0.74)));
      vec3 shade = mix(color.rgb * (0.72 + 0.34 * light), vec3(1.0), 0.3 * pow(light, 9.0));
      if ((flags & FOLDED) != 0) {
        shade = mix(shade, background, inside(min(bar(offset), bar(offset.yx))));
      }
      shade = mix(shade, background, color.a);
      float opacity = inside(edge);
      if ((flags & SELECTED) != 0) {
        shade = mix(mix(accent, background, inside(edge - 2.0)), shade, opacity);
        opacity = inside(edge - 4.0);
      }
      if (opacity < 0.04) discard;
      gl_FragColor = vec4(shade, opacity);
    }
  `,
};

/** The line from a node to its parent is a thin strip, since WebGL's own lines are jagged. */
export const LINE_SHADERS = {
  vertexShader: /* glsl */ `
    ${NODE_DATA}
    out vec2 across;
    out vec4 color;
    flat out float halfWidth;

    vec4 inFront(vec4 end, vec4 other) {
      float limit = -1.01 * near;
      return end.z < limit ? end : mix(end, other, (limit - end.z) / (other.z - end.z));
    }

    void main() {
      int node = listedNode();
      gl_Position = NOWHERE;
      if (node < 0) return;
      vec4 trait = read(traits, node);
      bool onPath = (int(trait.z) & ON_PATH) != 0;
      vec4 child = inView(read(places, node).xyz);
      vec4 parent = inView(read(places, int(trait.x)).xyz);
      if (min(child.z, parent.z) > -1.01 * near) return;
      vec4 from = projectionMatrix * inFront(parent, child);
      vec4 to = projectionMatrix * inFront(child, parent);
      vec2 along = 0.5 * viewport * (to.xy / to.w - from.xy / from.w);
      vec4 clip = position.x < 0.0 ? from : to;
      halfWidth = onPath ? 1.1 : 0.55;
      float side = position.y * (halfWidth + 0.5 / pixelRatio);
      // Dividing by w again in the fragment shader keeps the width even along the line.
      across = vec2(side, 1.0) * clip.w;
      color = vec4(colorOf(trait.y), onPath ? 1.0 : trait.w * (1.0 - haze(clip.w)));
      gl_Position = shifted(clip, side * normalize(vec2(-along.y, along.x)));
    }
  `,
  fragmentShader: /* glsl */ `
    ${CONSTANTS}
    in vec2 across;
    in vec4 color;
    flat in float halfWidth;

    void main() {
      float cover = clamp(0.5 + (halfWidth - abs(across.x / across.y)) * pixelRatio, 0.0, 1.0);
      gl_FragColor = vec4(color.rgb, color.a * cover);
    }
  `,
};

/** The disc on which a node's children lie, found from the child on its rim. */
export const DISC_SHADERS = {
  vertexShader: /* glsl */ `
    ${NODE_DATA}
    in float rimNode;
    out vec2 unit;
    flat out vec4 color;

    void main() {
      vec3 rim = read(places, int(rimNode)).xyz;
      int parent = int(read(traits, int(rimNode)).x);
      vec3 apex = read(places, parent).xyz;
      unit = 1.08 * position.xy;
      vec2 around = apex.xz + unit * distance(rim.xz, apex.xz);
      float depth = -inView(vec3(apex.x, rim.y, apex.z)).z;
      float strength = (parent == 0 ? 0.5 : 1.0) * (1.0 - haze(depth));
      color = vec4(colorOf(read(traits, parent).y), strength);
      gl_Position = projectionMatrix * inView(vec3(around.x, rim.y, around.y));
    }
  `,
  fragmentShader: /* glsl */ `
    ${CONSTANTS}
    in vec2 unit;
    flat in vec4 color;

    void main() {
      float spread = length(unit);
      float pixels = (spread - 1.0) / length(vec2(dFdx(spread), dFdy(spread)));
      float rim = clamp(0.5 + 0.5 * pixelRatio - abs(pixels), 0.0, 1.0);
      float fill = clamp(0.5 - pixels, 0.0, 1.0) * (0.04 + 0.09 * spread * spread);
      gl_FragColor = vec4(color.rgb, color.a * max(0.45 * rim, fill));
    }
  `,
};
