import type { JSX } from 'preact'
import { host } from '../../src/client/host.ts'
import { notice } from '../data/api.ts'
import { plural, t } from '../data/language.ts'
import { beat } from '../data/pulse.ts'
import { status } from '../data/state.ts'
import { Button } from '../ui/button.tsx'
import { Hint, Spacer } from '../ui/layout.tsx'

export function ConversationsOn(): JSX.Element | null {
  const count = status.value?.conversationsOn
  if (count === undefined || notice.value.link === 'offline') return null

  return (
    <>
      <Hint>{t(`${count} 个对话已开启`, `On in ${plural(count, 'conversation')}`)}</Hint>
      <Spacer />
      <Button look="quiet" disabled={count === 0} onClick={() => host.conversations.$delete().then(beat)}>
        {t('全部关闭', 'Turn all off')}
      </Button>
    </>
  )
}
