import * as v from 'valibot'
import { LIMITS } from '../limits.ts'
import { between, flag, orNull, Time } from './fields.ts'

const whole = (least: number, most: number, initial: number) =>
  v.optional(v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most)), initial)

/** Each setting with its default. */
export const Settings = v.object({
  enabled: flag(true),
  tools: flag(true),
  notes: flag(true),
  /** Where the card stands among the sections of DSH's system prompt. */
  promptOrder: whole(-1000, 1000, 10),
  /** The card that new conversations start with; `workspaceCards` overrides it by workspace path. */
  defaultCard: orNull(v.string()),
  workspaceCards: v.optional(v.record(v.string(), v.nullable(v.string())), {}),
  fadeThreshold: between(0, 0.9, 0.1),
  recallCount: whole(1, 50, 8),
  openingTokens: whole(200, 50_000, 4300),
  recallTokens: whole(50, 20_000, 400),
  nudge: flag(true),
  nudgeIdleHours: whole(1, 720, 12),
  nudgeGapMinutes: whole(1, 10_080, 60),
  reflect: flag(true),
  /** Null means the conversation's own model. */
  reflectModel: orNull(v.object({ provider: v.string(), model: v.string() })),
  dailyCalls: whole(0, 10_000, 40),
  nightlyDiary: flag(false),
  nightlyTime: v.optional(Time, '23:30'),
  maskPersonal: flag(true),
  maskNames: flag(false),
  maskPatterns: v.optional(v.pipe(v.array(v.pipe(v.string(), v.maxLength(500))), v.maxLength(LIMITS.list)), []),
  /** Empty means inside the data folder. */
  vaultDir: v.optional(v.string(), ''),
  /** Empty means the one that package.json names. */
  repository: v.optional(v.string(), ''),
})

export type Settings = v.InferOutput<typeof Settings>

/** The settings record and the plugin's config hold only what was chosen, so that defaults can improve. */
export const SettingsPatch = v.partial(v.required(Settings))
export type SettingsPatch = Partial<Settings>

const DEFAULTS = v.parse(Settings, {})

/** What the user chose in the panel outranks the plugin's config, which outranks the defaults. */
export const resolveSettings = (config: SettingsPatch, chosen: SettingsPatch = {}): Settings => ({
  ...DEFAULTS,
  ...config,
  ...chosen,
})
