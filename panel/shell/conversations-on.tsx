import { host, read } from '../../src/client/host.ts'
import { notice, plural, status, t } from '../data/index.ts'
import { Button, Hint, Spacer, toast } from '../ui/index.ts'

async function turnAllOff(): Promise<void> {
  const json = await read(host.conversations.$delete())
  toast(t('已全部关闭', 'All turned off'), () => host.conversations.$put({ json }))
}

export function ConversationsOn(): JSX.Element | null {
  const count = status.value?.conversationsOn
  if (count === undefined || notice.value.link === 'offline') return null

  return (
    <>
      <Hint>{t(`${count} 个对话已开启`, `On in ${plural(count, 'conversation')}`)}</Hint>
      <Spacer />
      <Button look="quiet" disabled={count === 0} onClick={turnAllOff}>
        {t('全部关闭', 'Turn all off')}
      </Button>
    </>
  )
}
