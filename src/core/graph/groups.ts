import { CHAPTERS } from '../records/kinds.ts'

/** The constellations: one for each chapter, and the diary. */
export const GROUPS = [...CHAPTERS, 'diary'] as const
export const DIARY = GROUPS.indexOf('diary')
