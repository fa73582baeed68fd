import { host, linkTo, type Reply, read } from '../../../src/client/host.ts'
import { formatSize, synced, t, useData } from '../../data/index.ts'
import {
  AddFiles,
  Await,
  confirm,
  DropZone,
  Empty,
  Hint,
  IconButton,
  Setting,
  Spacer,
  Toolbar,
  useIntake,
} from '../../ui/index.ts'

export function SharedFiles({ card }: { card: string }): JSX.Element {
  const routes = host.cards[':id']
  const param = { id: card }
  const named = (name: string) => ({ param, query: { name } })
  const loaded = useData(() => read(routes.files.$get({ param })), [card])
  const { take, refusals } = useIntake((file) =>
    synced(() => routes.file.$put(named(file.name), { init: { body: file } })).then(loaded.reload),
  )

  async function remove(name: string): Promise<void> {
    const isSure = await confirm({
      title: t(`删除「${name}」？`, `Delete ${name}?`),
      body: t(
        '文件会直接从磁盘上删掉，不进回收站。',
        'The file is deleted from the disk, and does not go to the trash.',
      ),
      action: t('删除', 'Delete'),
      danger: true,
    })
    if (isSure) await routes.file.$delete(named(name)).then(loaded.reload)
  }

  function list({ folder, files }: Reply<typeof routes.files.$get>): JSX.Element {
    return (
      <>
        {files.map(({ name, size }) => (
          <Setting key={name} label={name} hint={formatSize(size)}>
            <a href={linkTo(routes.file.$path(named(name)))} download={name}>
              {t('下载', 'Download')}
            </a>
            <IconButton icon="trash" label={t('删除', 'Delete')} onClick={() => remove(name)} />
          </Setting>
        ))}
        {files.length === 0 && <Empty icon="file" title={t('还没有共享文件', 'No shared files yet')} />}
        <Hint>{t(`也可以直接放进这个文件夹：${folder}`, `You can also put them straight into ${folder}`)}</Hint>
      </>
    )
  }

  return (
    <DropZone label={t('松手添加文件', 'Drop to share')} onFiles={take}>
      <Toolbar>
        <Hint>{t('放在这里的文件，角色都能读到。', 'The character can read the files that you put here.')}</Hint>
        <Spacer />
        <AddFiles onFiles={take} />
      </Toolbar>
      {refusals}
      <Await loaded={loaded}>{list}</Await>
    </DropZone>
  )
}
