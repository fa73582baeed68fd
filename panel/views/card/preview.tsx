import { host, read } from '../../../src/client/host.ts'
import { type CardParts, cardText } from '../../../src/core/prompt/card.ts'
import { firstMode } from '../../../src/core/prompt/mode.ts'
import { countTokens } from '../../../src/core/prompt/tokens.ts'
import { api, language, plural, t, useData } from '../../data/index.ts'
import { Await, Banner, Hint, Quote } from '../../ui/index.ts'

async function compose(id: string): Promise<{ text: string; isWhole: boolean }> {
  const [[row], entries, weights, library, stickers, { tools }, own] = await Promise.all([
    api.read.get([id]),
    api.read.parts(id, 'entry'),
    api.read.parts(id, 'weight'),
    api.read.parts(id, 'library'),
    api.read.parts(id, 'sticker'),
    api.read.settings(),
    read(host.cards[':id']['own-text'].$get({ param: { id } })).catch(() => undefined),
  ])
  if (!row) throw new Error(t('这张人物卡已经不在了', 'That card is gone'))
  const parts = { card: row.record, entries, weights, library } as CardParts
  return {
    text: cardText(parts, {
      t,
      seed: id,
      tools,
      mode: firstMode(parts.card, tools),
      hasStickers: stickers.length > 0,
      own: own ?? { persona: '', notes: '' },
    }),
    isWhole: Boolean(own),
  }
}

export function Preview({ id }: { id: string }): JSX.Element {
  const loaded = useData(() => compose(id), [language.value])
  return (
    <Await loaded={loaded}>
      {({ text, isWhole }) => (
        <>
          <Hint>
            {t(
              `约 ${countTokens(text)} token，每次请求都会带上。`,
              `About ${plural(countTokens(text), 'token')}, sent with every request.`,
            )}
          </Hint>
          {!isWhole && (
            <Banner>
              {t(
                '现在读不到 persona.md 和 notes.md，下面没有包含它们。',
                "persona.md and notes.md can't be read just now, and are left out below.",
              )}
            </Banner>
          )}
          <Quote as="pre">{text}</Quote>
        </>
      )}
    </Await>
  )
}
