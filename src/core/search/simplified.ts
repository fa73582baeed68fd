import table from './tables/simplified.json' with { type: 'json' }

const TRADITIONAL = new RegExp(`[${table.from}]`, 'g')
const SIMPLIFIED = new Map(Array.from(table.from, (char, place) => [char, table.to.charAt(place)]))

/** Character by character, so each keeps its place. It is for matching: as prose, 乾隆 must not become 干隆. */
export const simplified = (text: string): string => text.replace(TRADITIONAL, (char) => SIMPLIFIED.get(char) ?? char)
