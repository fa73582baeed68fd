import * as v from 'valibot'

const whole = (least: number, most: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most))

const Settings = v.object({
  enabled: v.boolean(),
  tools: v.boolean(),
  notes: v.boolean(),
  /** Where the card stands among the sections of DSH's system prompt. */
  promptOrder: whole(-1000, 1000),
  /** The card that new conversations start with; `workspaceCards` overrides it by workspace path. */
  defaultCard: v.nullable(v.string()),
  workspaceCards: v.record(v.string(), v.nullable(v.string())),
  fadeThreshold: v.pipe(v.number(), v.minValue(0), v.maxValue(0.9)),
  recallCount: whole(1, 50),
  openingTokens: whole(200, 50_000),
  recallTokens: whole(50, 20_000),
  nudge: v.boolean(),
  nudgeIdleHours: whole(1, 720),
  nudgeGapMinutes: whole(1, 10_080),
  reflect: v.boolean(),
  /** Null means the conversation's own model. */
  reflectModel: v.nullable(v.object({ provider: v.string(), model: v.string() })),
  dailyCalls: whole(0, 10_000),
  nightlyDiary: v.boolean(),
  nightlyTime: v.pipe(v.string(), v.regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'expected a time such as 23:30')),
  maskPersonal: v.boolean(),
  maskNames: v.boolean(),
  maskPatterns: v.pipe(v.array(v.pipe(v.string(), v.maxLength(500))), v.maxLength(100)),
  /** Empty means inside the data folder. */
  vaultDir: v.string(),
  /** Empty means the one that package.json names. */
  repository: v.string(),
})

export type Settings = v.InferOutput<typeof Settings>

/** The settings record and the plugin's config hold only what was chosen, so that defaults can improve. */
export const SettingsPatch = v.partial(Settings)
export type SettingsPatch = Partial<Settings>

const DEFAULTS: Settings = {
  enabled: true,
  tools: true,
  notes: true,
  promptOrder: 10,
  defaultCard: null,
  workspaceCards: {},
  fadeThreshold: 0.1,
  recallCount: 8,
  openingTokens: 3000,
  recallTokens: 400,
  nudge: true,
  nudgeIdleHours: 12,
  nudgeGapMinutes: 60,
  reflect: true,
  reflectModel: null,
  dailyCalls: 40,
  nightlyDiary: false,
  nightlyTime: '23:30',
  maskPersonal: true,
  maskNames: false,
  maskPatterns: [],
  vaultDir: '',
  repository: '',
}

/** What the user chose in the panel outranks the plugin's config, which outranks the defaults. */
export const resolveSettings = (config: SettingsPatch, chosen: SettingsPatch = {}): Settings => ({
  ...DEFAULTS,
  ...config,
  ...chosen,
})
