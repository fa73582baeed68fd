import { useLayoutEffect, useRef } from 'preact/hooks'
import { host, type Reply, read } from '../../../src/client/host.ts'
import type { Card } from '../../../src/core/records/schema.ts'
import { settings, t, useLoad, usePulse } from '../../data/index.ts'
import { Await, Field, Hint, Quote, Section, TextField } from '../../ui/index.ts'

const route = host.cards[':id'].vault

interface OwnFileProps {
  card: Card
  file: 'persona' | 'notes'
  text: string
  label: string
  placeholder: string
}

/** The file may be open in an editor too, so a save names the text that it began from. */
function OwnFile({ card, file, text, label, placeholder }: OwnFileProps): JSX.Element {
  const base = useRef(text)
  /** What our own saves replaced, which a slow poll may still bring. */
  const replaced = useRef(new Set<string>())
  useLayoutEffect(() => {
    if (text === base.current) replaced.current.clear()
    else if (!replaced.current.has(text)) base.current = text
  }, [text])
  async function save(next: string): Promise<void> {
    replaced.current.add(base.current)
    const json = { file, text: next, base: base.current }
    base.current = (await read(route.$put({ param: { id: card.id }, json })))[file]
  }
  return (
    <Field label={label}>
      <TextField value={text} onSave={save} rows={4} placeholder={placeholder} />
    </Field>
  )
}

function Files({ card, folder, persona, notes }: Reply<typeof route.$get> & { card: Card }): JSX.Element {
  return (
    <>
      <Section title={t('你写的两个文件', 'Your two files')}>
        <Hint>
          {t(
            '在这里或用别的编辑器改都行，下一条消息就生效。代码块以外的内容会原样发给模型。',
            'Edit them here or in any editor; the next message has the change. All outside code fences goes to the model as it is.',
          )}
        </Hint>
        <OwnFile
          card={card}
          file="persona"
          text={persona}
          label={t('补充设定（persona.md）', 'More about the character (persona.md)')}
          placeholder={t(
            '比如：她小时候住在海边，怕打雷。',
            'For example: she grew up by the sea and is afraid of thunder.',
          )}
        />
        <OwnFile
          card={card}
          file="notes"
          text={notes}
          label={t('手记（notes.md）', 'Your notes (notes.md)')}
          placeholder={t(
            '想让角色一直记着的话，比如：我累的时候别给建议。',
            'What it should always have in mind, such as: no advice when I am tired.',
          )}
        />
      </Section>
      <Section title={t('Markdown 文件夹', 'Markdown vault')}>
        <Hint>
          {t(
            '日记、记忆、人和事、每天的原话都会写成 Markdown，方便翻看和搜索。它们是单向的副本，在那里改动不会被读回。',
            'Diary, memories, people and things, and each day’s words are written as Markdown to read and search. It is a one-way copy: edits there are not read back.',
          )}
        </Hint>
        <Quote as="p">{folder}</Quote>
        <Field
          label={t('所有人物卡的文件夹放在哪里', "Where every card's folder goes")}
          tip={t(
            '填完整路径，按回车。你自己的文件会一起搬过去。',
            'Give a full path and press Enter. Your own files move along.',
          )}
        >
          <TextField
            value={settings.value.vaultDir}
            onSave={(dir) => host.vault.$put({ json: { dir } })}
            placeholder={t('留空就放在念念的数据文件夹里', "Leave empty for Keepsake's data folder")}
            whenDone
          />
        </Field>
      </Section>
    </>
  )
}

export function Vault({ card }: { card: Card }): JSX.Element {
  const loaded = useLoad(() => read(route.$get({ param: { id: card.id } })), [], usePulse())
  // A hiccup must not take away a box that is being typed in.
  const steady = loaded.data ? { ...loaded, error: '' } : loaded
  return <Await loaded={steady}>{(reply) => <Files card={card} {...reply} />}</Await>
}
