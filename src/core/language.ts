export const LANGUAGES = ['zh', 'en'] as const
export type Language = (typeof LANGUAGES)[number]

/** Both wordings stand side by side where they are used, so neither can go missing. */
export type Translate = (zh: string, en: string) => string

export const translator =
  (language: Language): Translate =>
  (zh, en) =>
    language === 'zh' ? zh : en
