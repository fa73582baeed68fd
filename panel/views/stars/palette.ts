import type { GROUPS } from '../../../src/core/graph/groups.ts'

/** A constellation's colour, which its chapter also wears in the other views. Neighbouring arms have neighbouring hues. */
export const COLOURS: Record<(typeof GROUPS)[number], string> = {
  self: '#b99bff',
  voice: '#8399ff',
  you: '#5cbcff',
  story: '#55dcd0',
  promises: '#9fe29a',
  moments: '#ffcf70',
  together: '#ff9088',
  works: '#f58ad8',
  diary: '#ffe9c7',
}
