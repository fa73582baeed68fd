import { host } from '../../src/client/host.ts'
import { beat, notice, plural, status, t } from '../data/index.ts'
import { Button, Hint, Spacer } from '../ui/index.ts'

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
