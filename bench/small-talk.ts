const lines = (text: string): string[] => text.trim().split(/\s*\n\s*|\s+\|\s+/)

/** Messages that should bring no note: small talk, then requests unrelated to anyone's life. Model-labelled. */
export const SMALL_TALK = [
  ...lines(`
  你好 | 早上好呀 | 晚安，明天见 | 好的 | 嗯嗯，知道了 | 谢谢你！ | 哈哈哈哈笑死我了 | 在吗？ | 没问题，就这样吧 | 辛苦啦
  继续 | 我先去忙了，回头聊 | 真的假的 | 你说得对 | 不好意思，刚才没看到 | 行，那就这么定了 | 太棒了！ | 我回来啦
  等一下，我想想 | 算了，不说这个了 | 今天天气不错 | 你在干嘛呢 | 原来如此 | 好久不见，最近怎么样 | 再说一遍？
  帮我写一个快速排序的 Python 函数 | 这个 TypeScript 报错是什么意思 | 把这段话翻译成德语 | 三百七十二乘以十八等于多少
  解释一下 TCP 三次握手 | 怎么撤销上一次 git 提交 | 给这个接口加上分页参数 | Docker 容器启动之后立刻退出了
  把这个表格按第二列降序排列 | 光速是每秒多少公里 | 写一个匹配邮箱地址的正则表达式 | 数据库索引为什么用 B+ 树
  帮我检查一下这份合同有没有错别字 | 增值税专用发票怎么开 | 把 README 里的安装步骤更新一下 | 一英里等于多少米
  单元测试跑不过，帮我看看原因 | 路由器怎么恢复出厂设置 | 什么是通货膨胀 | 这个组件为什么会渲染两次
  把日志级别改成 debug | 求这个矩阵的特征值 | Excel 里怎么冻结首行 | 元素周期表第二十六号是什么 | 重构一下这个类，拆成两个模块`),
  ...lines(`
  Hi! | Good morning | Good night, see you tomorrow | OK | Got it, thanks | Thank you so much! | haha that's funny
  Are you there? | Sounds good to me | No worries | Go on | I have to go, talk later | Really? No way | You're right
  Sorry, I missed that | Sure, let's do it | That's awesome! | I'm back | Hold on, let me think | Never mind
  Nice weather today | What are you up to? | Oh, I see | Long time no see, how have you been? | Can you say that again?
  Write a Python function that reverses a linked list | What does this TypeScript error mean?
  Translate this paragraph into German | What is 372 times 18? | Explain the TCP three-way handshake
  How do I undo my last git commit? | Add pagination to this endpoint | My Docker container exits right after it starts
  Sort this table by the second column | What is the speed of light in a vacuum? | Write a regex that matches email addresses
  Why do databases use B-trees for indexes? | Proofread this contract for typos | How is compound interest calculated?
  Update the install steps in the README | How many meters are in a mile? | The unit tests are failing, find out why
  How do I reset my router to factory settings? | What causes inflation? | Why does this component render twice?
  Set the log level to debug | Find the eigenvalues of this matrix | How do I freeze the top row in Excel?
  Which element has atomic number 26? | Refactor this class into two modules`),
]
