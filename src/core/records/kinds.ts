import * as v from 'valibot'
import type { Translate } from '../language.ts'
import { LoreRule } from '../lore/rule.ts'
import { essence } from '../search/text.ts'
import {
  Amount,
  between,
  by,
  Day,
  flag,
  Id,
  Instant,
  Line,
  line,
  list,
  order,
  origin,
  orNull,
  picture,
  Text,
  Time,
  text,
} from './fields.ts'
import { SettingsPatch } from './settings.ts'

export const MEMORY_TYPES = ['fact', 'preference', 'promise', 'decision', 'question', 'lesson', 'moment'] as const
export const CHAPTERS = ['self', 'voice', 'you', 'story', 'promises', 'moments', 'together', 'works'] as const
export const REPEATS = ['yearly', 'lunar'] as const
export const LIBRARY_TYPES = ['meme', 'knowledge', 'reference', 'note', 'lore'] as const
export const DESK_TYPES = ['inbox', 'task', 'idea'] as const
export const WEIGHT_KEYS = ['humanness', 'memes', 'emotion', 'actions', 'initiative', 'teasing'] as const

export type Output<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>

/** All that core, host and worker know about one kind of record. */
export interface KindRules<Fields> {
  label: [zh: string, en: string]
  /** Its prose, or its name where it has none. */
  text?: (record: Fields) => string
  /** The texts by which it is found. Without this, the kind is not searched. */
  searched?: (record: Fields) => string[]
  /** The day that it is about, where that is not the day it was made. */
  day?: (record: Fields) => string
  /** Its place in a list, lowest first, where that is not just by time. */
  place?: (record: Fields) => number
  /** What makes two the same, whatever their ids. Without this none are: people do say a thing twice. */
  duplicate?: (record: Fields) => unknown
  /** What the model is told about it, in brackets before its text. */
  marks?: (record: Fields, t: Translate) => (string | false | null)[]
  /** Whether a shared character card holds it. */
  shared?: (record: Fields) => boolean
  /** It is the character itself: an export of the card alone holds it, and an update replaces it. */
  isCharacter?: true
  /** It tells of what happened, so forgetting that silences it. */
  recounts?: true
}

const kind = <Entries extends v.ObjectEntries>(fields: Entries, rules: KindRules<Output<Entries>>) => ({
  fields,
  ...rules,
})

export const KIND_TABLE = {
  card: kind(
    {
      name: line,
      title: line,
      /** What the user calls the character. */
      nickname: line,
      picture,
      greeting: text,
      /** Other openings to choose from. */
      greetings: list(Text),
      userName: line,
      userAbout: text,
      voice: flag(true),
      recall: flag(true),
      learning: flag(true),
      diary: flag(true),
      digest: flag(false),
      stickers: flag(true),
      /** Its conversations begin with DSH's tools. */
      prefersWork: v.optional(v.boolean()),
      speaksFirst: v.optional(v.boolean()),
      /** Without a voice or `recall`, its conversations still open with their project's notes unless this is false. */
      projectNotes: v.optional(v.boolean()),
      /** The object that an imported character card came as, so that an export loses nothing. */
      original: v.optional(v.record(v.string(), v.unknown())),
      /** The budget that its lorebook came with, and the one that the user has set. */
      loreBudget: orNull(Amount),
      loreTokens: v.optional(v.nullable(Amount)),
    },
    { label: ['人物卡', 'Card'], text: (card) => card.name, shared: () => true, isCharacter: true },
  ),
  entry: kind(
    { title: line, text, order, by: v.optional(v.picklist(['user', 'model'])) },
    {
      label: ['条目', 'Entry'],
      text: (entry) => entry.text,
      place: (entry) => entry.order,
      duplicate: ({ title, text }) => [title, text],
      shared: ({ by }) => by !== 'model',
      isCharacter: true,
    },
  ),
  weight: kind(
    { key: orNull(v.picklist(WEIGHT_KEYS)), title: line, value: between(0, 100, 50), order },
    {
      label: ['权重', 'Weight'],
      text: (weight) => weight.title,
      place: (weight) => weight.order,
      duplicate: ({ key, title }) => key ?? title,
      shared: () => true,
      isCharacter: true,
    },
  ),
  memory: kind(
    {
      text,
      type: v.optional(v.picklist(MEMORY_TYPES), 'fact'),
      chapter: v.optional(v.picklist(CHAPTERS), 'you'),
      tags: list(Line),
      entities: list(Line),
      cue: line,
      importance: between(1, 5, 3),
      confidence: between(0, 1, 1),
      pinned: flag(false),
      /** It happened inside a role-play. */
      story: flag(false),
      /** On a card without a voice: it holds in every project, wherever it was said. */
      everywhere: v.optional(v.boolean()),
      due: orNull(Day),
      /** The time on that day at which the user asked to be reminded, on their own clock. */
      time: v.optional(v.nullable(Time)),
      /** It falls due each year on the month and day of `due`, in that calendar. */
      repeats: v.optional(v.nullable(v.picklist(REPEATS))),
      /** Nothing that was said bears it out, so it is not used until the user or a later talk confirms it. */
      unsure: v.optional(v.boolean()),
      /** Days for clarity to fall to 1/e; null until a first review, while importance decides. */
      strength: orNull(v.pipe(Amount, v.gtValue(0))),
      /** When fading last began; null means `at`. */
      reviewedAt: orNull(Instant),
      /** The latest reviews, oldest first, each with the strength that it gave. */
      reviews: list(v.object({ at: Instant, strength: v.nullable(Amount, Number.MAX_VALUE) })),
      supersedes: list(Id),
      /** While this memory is forgotten, so is all that names this person or subject. */
      subject: v.optional(Line),
      by,
      ...origin,
    },
    {
      label: ['记忆', 'Memory'],
      text: (memory) => memory.text,
      searched: ({ text, cue, tags, entities }) => [text, cue, ...tags, ...entities],
      // Near matches don't count: "likes tea" is one word from "likes coffee".
      duplicate: ({ text }) => essence(text),
      marks: ({ story, confidence }, t) => [
        story && t('剧情里', 'in a role-play'),
        confidence < 0.6 && t('不太确定', 'unsure'),
      ],
    },
  ),
  diary: kind(
    { day: Day, title: line, text, tags: list(Line), cue: line, by, ...origin },
    {
      label: ['日记', 'Diary'],
      text: (entry) => entry.text,
      searched: ({ title, text, cue, tags }) => [title, text, cue, ...tags],
      day: (entry) => entry.day,
      duplicate: ({ day, title, text }) => [day, essence(text) || title],
      marks: ({ title }, t) => [t('日记', 'diary'), title],
      recounts: true,
    },
  ),
  library: kind(
    {
      title: line,
      text,
      type: v.optional(v.picklist(LIBRARY_TYPES), 'note'),
      tags: list(Line),
      url: line,
      keys: list(Line),
      lore: v.optional(LoreRule),
      by,
    },
    {
      label: ['资料库', 'Library'],
      text: (item) => item.text,
      searched: ({ title, text, tags, keys }) => [title, text, ...tags, ...keys],
      duplicate: ({ title, text, url, keys }) => [title, essence(text), url, keys],
      marks: ({ title, url }, t) => [t('资料', 'library'), title, url],
      shared: ({ type, by }) => type === 'lore' && by === 'user',
    },
  ),
  sticker: kind(
    { name: line, tags: list(Line), picture },
    {
      label: ['表情包', 'Sticker'],
      text: (sticker) => sticker.name,
      searched: ({ name, tags }) => [name, ...tags],
      duplicate: ({ name, picture }) => [name, picture],
      marks: ({ tags }, t) => [t('表情包', 'sticker'), ...tags],
      shared: () => true,
    },
  ),
  message: kind(
    {
      /** `user`, `assistant`, or a name in imported history. */
      speaker: v.optional(Line, 'user'),
      text,
      /** For a reply, its sources are the message that it answers and the records that its turn brought to mind. */
      ...origin,
      /** In a fork: the conversation that it left, and when the last message that it inherited was said. */
      fork: v.optional(v.object({ thread: Line, at: Instant })),
      /** Orders the messages of a thread that share one `at`. */
      order,
    },
    {
      label: ['原话', 'Message'],
      text: (message) => message.text,
      searched: ({ text }) => [text],
      marks: ({ speaker }, t) => [
        speaker === 'user' ? t('对方说过', 'they said') : speaker === 'assistant' ? t('你说过', 'you said') : speaker,
      ],
      recounts: true,
    },
  ),
  story: kind(
    {
      name: line,
      /** It stands for the records that name no story. */
      first: v.optional(v.boolean()),
      /** When the user last turned to it. A new conversation continues the latest. */
      playedAt: v.optional(Instant),
    },
    { label: ['故事', 'Story'], text: (story) => story.name, recounts: true },
  ),
  /** How a story stood at `at`. Each is a record of its own, so that a fork can go back to an earlier one. */
  recap: kind({ text, by, ...origin }, { label: ['前情提要', 'Recap'], text: (recap) => recap.text, recounts: true }),
  /** An item on the desk. */
  note: kind(
    { type: v.optional(v.picklist(DESK_TYPES), 'inbox'), text, done: flag(false), by },
    {
      label: ['书桌', 'Desk'],
      text: (item) => item.text,
      searched: ({ text }) => [text],
      place: ({ done }) => Number(done),
      marks: ({ type, done }, t) => [
        { inbox: t('便签', 'inbox'), task: t('待办', 'task'), idea: t('灵感', 'idea') }[type],
        done && t('已完成', 'done'),
      ],
      recounts: true,
    },
  ),
  settings: kind({ ...SettingsPatch.entries, card: v.literal('') }, { label: ['参数', 'Settings'] }),
}
