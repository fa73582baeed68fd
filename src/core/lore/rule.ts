import * as v from 'valibot'

/** How a library record's trigger keys fire, beyond a plain match. */
export const LoreRule = v.looseObject({})
