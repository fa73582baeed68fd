import type { JSX } from 'preact'
import { type CardParts, cardText } from '../../../src/core/prompt/card.ts'
import { countTokens } from '../../../src/core/prompt/tokens.ts'
import type { Card } from '../../../src/core/records/schema.ts'
import { requestJson } from '../../../src/core/request.ts'
import type { OwnTextReply } from '../../../src/host/contract.ts'
import { api, useData } from '../../data/api.ts'
import { language, plural, t } from '../../data/language.ts'
import { Dialog } from '../../ui/dialog.tsx'
import { showLayer } from '../../ui/layer.tsx'
import { Banner, Hint } from '../../ui/layout.tsx'
import { Await } from '../../ui/states.tsx'
import styles from './card.module.css'

async function compose(id: string): Promise<{ text: string; isWhole: boolean }> {
  const [[row], entries, weights, library, { tools }, own] = await Promise.all([
    api.read.get([id]),
    api.read.parts(id, 'entry'),
    api.read.parts(id, 'weight'),
    api.read.parts(id, 'library'),
    api.read.settings(),
    requestJson<OwnTextReply>('GET', `cards/${encodeURIComponent(id)}/own-text`).catch(() => undefined),
  ])
  if (!row) throw new Error(t('这张人物卡已经不在了', 'That card is gone'))
  const parts = { card: row.record, entries, weights, library } as CardParts
  return {
    text: cardText(parts, { t, seed: id, tools, own: own ?? { persona: '', notes: '' } }),
    isWhole: Boolean(own),
  }
}

function Preview({ id, close }: { id: string; close: () => void }): JSX.Element {
  const loaded = useData(() => compose(id), [language.value])
  return (
    <Dialog title={t('模型读到的人物卡', 'The card as the model reads it')} size="large" onClose={close}>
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
            <pre class={styles.preview}>{text}</pre>
          </>
        )}
      </Await>
    </Dialog>
  )
}

export const showPreview = (card: Card): unknown => showLayer((close) => <Preview id={card.id} close={close} />)
