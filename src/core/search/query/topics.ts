import { stem } from '../word-lists.ts'
import { PASTIME_NAMES, PASTIMES, SUBJECTS, SYNONYMS } from './topic-lists.ts'

/** A topic's term is its place here, from 1. */
const TOPICS = [...PASTIMES, ...SUBJECTS, ...SYNONYMS]

export const TOPIC_COUNT = TOPICS.length

/** The index knows Chinese by pairs of characters, so a longer word goes by its last two. */
const keyOf = (word: string): string => (/^[a-z]/.test(word) ? stem(word) : word.slice(-2))
export const keysOf = (words: string): string[] => words.split(/[\s:]+/).map(keyOf)

/** The keys are stems, characters and pairs of characters. */
export const TOPIC_OF = new Map(TOPICS.flatMap((topic, i) => keysOf(topic).map((key) => [key, i + 1] as const)))

/** The words that ask for whole topics: whoever searches for 宠物 means the cat too. */
export const TOPICS_NAMED = new Map<string, number[]>([
  ...TOPICS.flatMap((topic, i) => keysOf(topic.replace(/:.*/s, '')).map((key): [string, number[]] => [key, [i + 1]])),
  ...keysOf(PASTIME_NAMES).map((key): [string, number[]] => [key, PASTIMES.map((_, i) => i + 1)]),
])
