import { useState } from 'preact/hooks'
import { host, type Reply, read } from '../../../src/client/host.ts'
import { api, formatTime, settings, synced, t, useData, useLoad } from '../../data/index.ts'
import { Await, Badge, Field, Hint, Log, Quote, Section, Setting, TextField } from '../../ui/index.ts'
import { Flag } from '../settings/controls.tsx'

async function savePatterns(text: string): Promise<void> {
  const maskPatterns = [...new Set(text.split('\n').map((line) => line.trim()))].filter(Boolean)
  const added = maskPatterns.filter((pattern) => !settings.peek().maskPatterns.includes(pattern))
  for (const pattern of added) await host.privacy['pattern-check'].$post({ json: { pattern } })
  await api.write.changeSettings({ maskPatterns })
}

function Trial(): JSX.Element {
  const [text, setText] = useState('')
  const { data, error } = useLoad(async () => {
    if (!text) return undefined
    // The host does the masking, so it needs the settings as they are on screen.
    return synced(() => read(host.privacy.try.$post({ json: { text } })))
  }, [text, settings.value])

  const placeholder = t(
    '输入一句话，看看它会被存成什么样。这里写的不会保存。',
    'Type something to see how it would be kept. Nothing here is saved.',
  )
  return (
    <Field label={t('试一试', 'Try it')}>
      <TextField value={text} onSave={setText} rows={2} placeholder={placeholder} />
      {text && (error || data) && <Quote as="output">{error || data?.text}</Quote>}
    </Field>
  )
}

/** The rules that fired within one minute share a line. */
const linesOf = (rows: Reply<typeof host.privacy.audit.$get>): [string, string][] =>
  [...Map.groupBy(rows, ({ at }) => formatTime(at))].map(([when, fired]) => [
    [...new Set(fired.map(({ rule }) => rule))].join(t('、', ', ')),
    when,
  ])

function Audit(): JSX.Element {
  const audit = useData(() => read(host.privacy.audit.$get()), [])
  return (
    <Section title={t('遮盖记录', 'What was masked')}>
      <Hint>{t('只记哪条规则在什么时候起了作用，不记内容。', 'Which rule fired and when; never the text.')}</Hint>
      <Await loaded={audit}>
        {(rows) =>
          rows.length > 0 ? <Log lines={linesOf(rows)} /> : t('还没有遮盖过什么。', 'Nothing has been masked yet.')
        }
      </Await>
    </Section>
  )
}

export function Privacy(): JSX.Element {
  return (
    <>
      <Section title={t('保存之前先遮掉', 'Masked before it is kept')}>
        <Setting
          label={t('密钥和密码', 'Keys and passwords')}
          hint={t(
            'API 密钥、令牌、私钥、密码、验证码、网址里的登录信息。',
            'API keys, tokens, private keys, passwords, codes and credentials in URLs.',
          )}
        >
          <Badge accent>{t('始终遮盖', 'Always')}</Badge>
        </Setting>
        <Flag
          name="maskPersonal"
          label={t('个人信息', 'Personal details')}
          hint={t(
            '电话、证件号、银行卡号、邮箱、路径里的用户目录。角色应你要求专门记下的那一条除外。',
            'Phone, ID and card numbers, e-mail addresses and your home folder, except in a memory that you ask it to remember.',
          )}
        />
        <Flag
          name="maskNames"
          label={t('别人的名字', "Other people's names")}
          hint={t(
            '“王老师”“同事张伟”里的名字会变成“某人”。单独出现的名字认不出来，可以加到下面。',
            'Names as in "Dr. Okafor" or "my friend Sarah" become "someone". A name on its own is not recognised; add it below.',
          )}
        />
        <Field
          label={t('还要遮掉的词，每行一条', 'More to mask, one per line')}
          tip={t(
            '照原样写就行，不分大小写和全角半角；正则表达式写成 /…/。只对以后保存的内容生效。',
            'Write it as it is; case and width are ignored. Write a regular expression as /…/. It applies to what is kept from now on.',
          )}
        >
          <TextField value={settings.value.maskPatterns.join('\n')} onSave={savePatterns} rows={2} whenDone />
        </Field>
        <Trial />
      </Section>
      <Audit />
    </>
  )
}
