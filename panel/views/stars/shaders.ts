import { DIARY, GROUPS } from '../../../src/core/graph/groups.ts'
import { SPIRAL } from '../../../src/core/graph/places.ts'

const COMMON = /* glsl */ `
  uniform vec3 colours[${GROUPS.length}];
  // Per constellation: 1 unless the legend hides it, and how much haze its stars have earned.
  uniform float shown[${GROUPS.length}];
  uniform float haze[${GROUPS.length}];
  // Pixels per unit at distance 1, and device pixels per pixel.
  uniform float lens, density;
  // How far the sky has stepped back for a hover or a search, and how many stars have been born.
  uniform float hovering, searching, born;
`

/** The night itself, and the haze of the arms where the line of sight meets the spiral's plane. */
export const NIGHT = {
  vertexShader: /* glsl */ `
    varying vec3 sight;
    varying vec2 screen;
    void main() {
      screen = position.xy;
      vec2 slope = (screen + projectionMatrix[2].xy) / vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
      sight = vec3(slope, -1.) * mat3(viewMatrix);
      gl_Position = vec4(screen, 0., 1.);
    }`,
  fragmentShader: /* glsl */ `${COMMON}
    uniform sampler2D noise;
    varying vec3 sight;
    varying vec2 screen;

    vec3 smoothNoise(vec2 at) {
      vec2 part = fract(at);
      return textureLod(noise, (floor(at) + part * part * (3. - 2. * part) + .5) / 64., 0.).rgb;
    }

    vec3 arm(float number, float across) {
      int i = int(mod(number, ${DIARY}.));
      float off = across - number;
      return pow(colours[i], vec3(1.7)) * haze[i] * exp(-off * off * 5.5) * smoothstep(1., .7, abs(off));
    }

    void main() {
      vec3 colour = mix(vec3(.04, .048, .125), vec3(.016, .02, .056), smoothstep(0., 1.45, length(screen)));
      float reach = -cameraPosition.y / sight.y;
      vec2 at = (cameraPosition + sight * reach).xz;
      float radius = length(at);
      if (reach > 0. && radius < 1.7) {
        float turn = ${SPIRAL.twist} * log(radius + .001);
        vec2 unwound = mat2(cos(turn), -sin(turn), sin(turn), cos(turn)) * at;
        vec3 cloud = smoothNoise(unwound * 4.) * .46 + smoothNoise(unwound * 9.3 + 7.) * .28
          + smoothNoise(at * 19. + 3.) * .17 + smoothNoise(at * 43.) * .09;
        float across = atan(unwound.y, unwound.x) / ${SPIRAL.sector} + (cloud.r - .5) * .9;
        float along = smoothstep(.14, .55, radius) * smoothstep(1.5, .6, radius + (cloud.g - .5) * .7);
        vec3 glow = (arm(floor(across), across) + arm(floor(across) + 1., across)) * along * cloud.b * cloud.b * 1.15;
        glow += vec3(.075, .07, .19) * smoothstep(1.7, 0., radius) * (.25 + cloud.g);
        glow += vec3(.3, .2, .14) * exp(-radius * radius * 13.) * (.45 + haze[${DIARY}] * .4) * (.6 + cloud.r * .8);
        colour += glow * smoothstep(.1, 1.8, reach) * (1. - max(hovering * .2, searching * .5));
      }
      vec3 ray = normalize(sight);
      float miss = length(cross(cameraPosition, ray));
      colour += vec3(1., .8, .58) * (exp(-miss * 13.) * .5 + exp(-miss * 45.) * .7) * step(dot(cameraPosition, ray), 0.);
      // Dark gradients show bands without a little grain.
      gl_FragColor = vec4(colour + (texelFetch(noise, ivec2(gl_FragCoord.xy) % 64, 0).a - .5) / 200., 1.);
    }`,
}

/** Specks that give depth. They stay too fine to be taken for memories. */
export const DUST = {
  vertexShader: /* glsl */ `${COMMON}
    attribute float group, light;
    varying vec3 tint;
    void main() {
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.);
      gl_PointSize = 2.4 * density;
      int i = int(group);
      tint = i == ${DIARY} ? vec3(.62, .68, .9) : colours[i] * (.4 + haze[i] * .4);
      tint *= light * (1. - .5 * max(hovering, searching));
    }`,
  fragmentShader: /* glsl */ `
    varying vec3 tint;
    void main() {
      gl_FragColor = vec4(tint * smoothstep(.5, .05, length(gl_PointCoord - .5)), 1.);
    }`,
}

/** The bits of a star's `marks`. */
export const MARK = { neighbour: 1, hovered: 2, match: 4, recalled: 8 }

export const STARS = {
  vertexShader: /* glsl */ `${COMMON}
    uniform float pulse;
    attribute float group, light, weight, room, marks;
    varying vec3 tint;
    varying float pixels, core, rays, ring;

    float marked(int bit) { return float((int(marks) & bit) != 0); }

    void main() {
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.);
      float hovered = marked(${MARK.hovered}) * hovering, recalled = marked(${MARK.recalled});
      float lit = max(marked(${MARK.neighbour}) * hovering, marked(${MARK.match}) * searching);
      float dimmed = max(hovering * .4, searching * .85) * (1. - lit);

      // A star takes only the light that its patch of screen can hold, so crowds stay grainy and never burn out.
      float space = room * lens / gl_Position.w;
      float presence = mix(.62, 1., light) * mix(.66, 1.5, weight * weight);
      core = clamp(pow(space, .64) * .235, .6, 4.4) * presence;
      float glow = mix(.42, 1., sqrt(light)) * clamp(space / 13. + weight * weight * light * .35, .24, 1.);
      float standsOut = max(max(marked(${MARK.neighbour}) * hovering, recalled), lit * clamp(space / 12., .25, 1.));
      core = max(max(core, .6), standsOut * 2.1 + hovered * 1.5);
      glow = mix(glow, 1., max(standsOut, lit * .5)) * (1. - dimmed);

      rays = smoothstep(2., 3.6, core);
      ring = max(recalled * mix(9., 24., pulse), hovered * 13.);
      pixels = max(core * mix(7., 20., smoothstep(.6, 2., core)), ring * 2. + 6.);
      tint = colours[int(group)] * glow;
      gl_PointSize = pixels * density;
      if (float(gl_VertexID) >= born || shown[int(group)] == 0.) gl_Position = vec4(2., 2., 2., 1.);
    }`,
  fragmentShader: /* glsl */ `
    varying vec3 tint;
    varying float pixels, core, rays, ring;
    void main() {
      vec2 at = abs(gl_PointCoord - .5) * pixels;
      float radius = length(at), far = radius / core, edge = smoothstep(.5, .12, radius / pixels);
      float heart = exp(-far * far * .8);
      float halo = .5 / (1. + far * far * .55) * edge;
      halo += rays * .6 * exp(-min(at.x, at.y) * 1.7 - far * .22) * edge;
      if (ring > 0.) halo += smoothstep(1.3, 0., abs(radius - ring)) * smoothstep(24., 6., ring) * .8;
      float white = max(tint.r, max(tint.g, tint.b));
      gl_FragColor = vec4(min(tint * (halo + heart * .55) + white * white * heart * min(.7, core * .3), 1.), 1.);
    }`,
}

export const LINES = {
  vertexShader: /* glsl */ `${COMMON}
    uniform float links;
    uniform bool lit;
    // The two stars' constellations, the younger star's number, and the link's length if it should fade when short.
    attribute vec4 link;
    attribute vec3 shade;
    varying vec3 tint;
    void main() {
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.);
      tint = shade * shown[int(link.x)] * shown[int(link.y)] * step(link.z + .5, born);
      tint *= smoothstep(4., 20., link.w * lens / gl_Position.w) * mix(1., 1.5, density - 1.);
      tint *= lit ? hovering : links * (1. - max(hovering * .4, searching * .8));
    }`,
  fragmentShader: /* glsl */ `
    varying vec3 tint;
    void main() {
      gl_FragColor = vec4(tint, 1.);
    }`,
}
