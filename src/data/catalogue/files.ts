// Where each public file is, pinned to one version, and the hash that its host records for it.

export interface RemoteFile {
  /** Where it lies once downloaded, and on a mirror. */
  path: string;
  url: string;
  /** It is not on record for every file. */
  bytes?: number;
  /** `git` is the SHA-1 of a Git blob. */
  hash: `${'sha256' | 'md5' | 'git'}:${string}`;
  /** The headings that its sister files have, and it has not. */
  lacks?: string[];
}

function onGitHub(commit: string, files: (Omit<RemoteFile, 'url'> & { from: string })[]): RemoteFile[] {
  return files.map(({ from, ...file }) => ({ ...file, url: `https://raw.githubusercontent.com/${commit}/${from}` }));
}

/** Dataverse rewrites a table that is given to it, but lists the hash of the original, so that is the one asked for. */
const DATAVERSE = 'https://dataverse.harvard.edu/api/access/datafile';

export const files = {
  icews14: [
    ...onGitHub('TemporalKGTeam/xERTE/d7a55d1c692cc97cdff8dde131093217dc6ea082', [
      {
        path: 'icews14/train.txt',
        from: 'tKGR/data/ICEWS14_forecasting/train.txt',
        bytes: 1176931,
        hash: 'sha256:f1afca58a2537b323ab97ea237b865403f65a94b2e393807c2542338d0603da2',
      },
      {
        path: 'icews14/valid.txt',
        from: 'tKGR/data/ICEWS14_forecasting/valid.txt',
        bytes: 258584,
        hash: 'sha256:96ecf52a26b5b3af86836ddaaba57b0d1c05239c269dfc6c9e9893bde456baab',
      },
      {
        path: 'icews14/test.txt',
        from: 'tKGR/data/ICEWS14_forecasting/test.txt',
        bytes: 248450,
        hash: 'sha256:0156d01b465fbfeebd65182155fa3b981131a731cf2669b3bd2512c8ac57d7c6',
      },
      {
        path: 'icews14/entity2id.txt',
        from: 'tKGR/data/ICEWS14_forecasting/entity2id.txt',
        bytes: 198041,
        hash: 'sha256:703678935d28c068a79fd2f8ac5ae2c54306f2ad03268a058d9a448fde9f59e3',
      },
      {
        path: 'icews14/relation2id.txt',
        from: 'tKGR/data/ICEWS14_forecasting/relation2id.txt',
        bytes: 7626,
        hash: 'sha256:0a56e88458482f1457d45004d79b09217ff016a2d5a7f1bc947735b51886ec07',
      },
    ]),
  ],
  icews18: [
    ...onGitHub('INK-USC/RE-Net/a0e5f4732c5bb20d939f0f69e34fb9cf156ac1b2', [
      {
        path: 'icews18/entity2id.txt',
        from: 'data/ICEWS18/entity2id.txt',
        bytes: 674797,
        hash: 'sha256:7d247def04f9e0a70b986da665fce498ef2057779842dd83af1df3df5c5e6d74',
      },
      {
        path: 'icews18/relation2id.txt',
        from: 'data/ICEWS18/relation2id.txt',
        bytes: 8772,
        hash: 'sha256:6099be14a4bb517019146818704858af040843df4caa77b816552223330dcb49',
      },
    ]),
    ...onGitHub('mqygit/TKGs/2318f5d77c440deae6821e539a04bf4e483c21e5', [
      {
        path: 'icews18/ICEWS18.zip',
        from: 'ICEWS18.zip',
        bytes: 2582550,
        hash: 'sha256:b985077e196c999dcd462fa5ddfa6b6b96f1339e0b82f2b52fbc66d8a7f83a2d',
      },
    ]),
  ],
  icews0515: [
    ...onGitHub('TemporalKGTeam/xERTE/d7a55d1c692cc97cdff8dde131093217dc6ea082', [
      {
        path: 'icews05-15/train.txt',
        from: 'tKGR/data/ICEWS0515_forecasting/train.txt',
        hash: 'git:1a36bddc11e0e4b252500661842b25e8b60a99db',
      },
      {
        path: 'icews05-15/valid.txt',
        from: 'tKGR/data/ICEWS0515_forecasting/valid.txt',
        bytes: 1352633,
        hash: 'sha256:61ae7a1ca3a54b810ddd403320d99ace02754d1eeb58d6011925b37d36d4357b',
      },
      {
        path: 'icews05-15/test.txt',
        from: 'tKGR/data/ICEWS0515_forecasting/test.txt',
        bytes: 1355926,
        hash: 'sha256:951d1dea0e21c41e7240e76c874051f4bc59513fd6b9d75f3b929db9dbfc5294',
      },
      {
        path: 'icews05-15/entity2id.txt',
        from: 'tKGR/data/ICEWS0515_forecasting/entity2id.txt',
        bytes: 300129,
        hash: 'sha256:56c1b737f7eca0dfcb635c60e32843accaaea99765884c6958ec2f10099c71f5',
      },
      {
        path: 'icews05-15/relation2id.txt',
        from: 'tKGR/data/ICEWS0515_forecasting/relation2id.txt',
        bytes: 8521,
        hash: 'sha256:81a0b73b7b2bdbe145e6c9ceabd876ea5113c96ac8715dc1aa4280816f3b4536',
      },
    ]),
  ],
  gdeltDays: [
    ...onGitHub('waltbai/G2S-TKG-forecasting/100de40fbada3bbf3e8d7f4b0c745c3652feeb4f', [
      {
        path: 'gdelt/valid.txt',
        from: 'data/GDELT/valid.txt',
        bytes: 3592715,
        hash: 'sha256:f7c8ceeb0f0156a4d2d36db5dd2a12cb811ede196375cf633172fbb398989194',
      },
      {
        path: 'gdelt/entity2id.txt',
        from: 'data/GDELT/entity2id.txt',
        bytes: 146214,
        hash: 'sha256:bf29476fbd7a347cdf5b5646b6236c1663fec25a8d7fceadce74db8f17747549',
      },
      {
        path: 'gdelt/relation2id.txt',
        from: 'data/GDELT/relation2id.txt',
        bytes: 7967,
        hash: 'sha256:fd2afe7c89f938ac0dd7360a0f1591a6252f1cbdcd0085fbe5c77f2333140a37',
      },
    ]),
  ],
  gdeltRest: [
    ...onGitHub('waltbai/G2S-TKG-forecasting/100de40fbada3bbf3e8d7f4b0c745c3652feeb4f', [
      { path: 'gdelt/train.txt', from: 'data/GDELT/train.txt', hash: 'git:7be3dca6bb6db6097707e6ab571f44b7a6263997' },
      { path: 'gdelt/test.txt', from: 'data/GDELT/test.txt', hash: 'git:ab1f5db08ce1d805c738c5a9bf984a5e1dde782b' },
    ]),
  ],
  cameo: [
    ...onGitHub('aamend/spark-gdelt/c3f4cc548f5cedadacb8c1195e08e66aca2b6f71', [
      {
        path: 'cameo/cameoEvent.txt',
        from: 'src/main/resources/com/aamend/spark/gdelt/reference/cameoEvent.txt',
        bytes: 11821,
        hash: 'sha256:da77943d56018bf444456f9a67428287ed56d07ee7d07d820568448c7ea33777',
      },
    ]),
  ],
  event2mind: [
    ...onGitHub('uwnlp/event2mind/feaa841b52f3f909e61fbfca1c2762ba999d60f4', [
      {
        path: 'event2mind/event2mind.zip',
        from: 'docs/data/event2mind.zip',
        bytes: 1300770,
        hash: 'sha256:07dcd0a1278b474ffbe29eff309ff8e0c512521022e2623cbecd417402802a2e',
      },
    ]),
  ],
  conceptnet: [
    ...onGitHub('DeqingYang/CKBC/13f65c11889feb021563e2878275dcb4ae24a645', [
      {
        path: 'conceptnet/train.txt',
        from: 'data/ConceptNet/train.txt',
        bytes: 3454511,
        hash: 'sha256:8fd8b132482fa17837e74084c6d3e0c88c828999990cffe1cf036013de906c16',
      },
    ]),
    ...onGitHub('Lorraine333/ACL_CKBC/655f3aaf28ff5040f50e72fb8118934766306969', [
      {
        path: 'conceptnet/new_omcs_dev1.txt',
        from: 'commonsendata/Eval/conceptnet/new_omcs_dev1.txt',
        bytes: 35862,
        hash: 'sha256:eb55942d946831e037de63e9dfda4b5a7bbd385682d3803f72acd05228c38a8f',
      },
      {
        path: 'conceptnet/new_omcs_dev2.txt',
        from: 'commonsendata/Eval/conceptnet/new_omcs_dev2.txt',
        bytes: 35693,
        hash: 'sha256:c28a62f11d971d50b9d1694c0e7eab8a71f5e0327b426bc81794e9a26dffc0b0',
      },
    ]),
  ],
  storycommonsense: [
    ...onGitHub('IndexFziQ/COMMA/04e30f8601308aae25b215aa4cdf20cd6f146672', [
      {
        path: 'storycommonsense-hail/train.source',
        from: 'BART/bart_data/HAIL/train.source',
        bytes: 1014444,
        hash: 'sha256:cddee319ea1c9188fd0925a0f96bcb2847e06fc131b239b972570e541557861d',
      },
      {
        path: 'storycommonsense-hail/train.target',
        from: 'BART/bart_data/HAIL/train.target',
        bytes: 478531,
        hash: 'sha256:8428d819d55b4d5fe4431972b854dcb6db85635f55865f1c884dcdec73d5e1c6',
      },
      {
        path: 'storycommonsense-hail/dev.tsv',
        from: 'src/data/HAIL/dev.tsv',
        bytes: 553391,
        hash: 'sha256:d5876f1ec4d3e1387bb697c3bb6350f6326f53a054b2859895ebbdde767d0fb9',
      },
    ]),
  ],
  glucose: [
    ...onGitHub('ElementalCognition/glucose/53005737c759f9b858c589794230768af69e9346', [
      {
        path: 'glucose/gpt2_dev.zip',
        from: 'gpt2_data/gpt2_dev.zip',
        bytes: 1466094,
        hash: 'sha256:21d3a25cc9e5a82cb37c563aede700cecda229198ff266a43fcd4378751f8268',
      },
    ]),
  ],
  quora: [
    ...onGitHub('zzbuzzard/GuideDiffuSeq/d31cf6b0f9d21e8a23a93dbd1cff0482f906f2cb', [
      {
        path: 'quora/valid.jsonl',
        from: 'datasets/QQP/valid.jsonl',
        bytes: 266454,
        hash: 'sha256:9c371c9871abc6b6302b26b97003aad403337e70e1427ea633dc1a2fca5b7752',
      },
      {
        path: 'quora/test.jsonl',
        from: 'datasets/QQP/test.jsonl',
        bytes: 319432,
        hash: 'sha256:d5c363f438cc2c828ccacb0d835be178d006f7ec9dc6acfd934f5fae643c4d2e',
      },
    ]),
  ],
  twitter: [
    ...onGitHub('castorini/data/056cbbcbf997cc0b35032430110c5e5e5525700a', [
      {
        path: 'twitter-url/Twitter_URL_Corpus_testNew.larger.txt',
        from: 'twitterPPDB/Twitter_URL_Corpus_testNew.larger.txt',
        bytes: 2143591,
        hash: 'sha256:e37bf81a90871d360435cc8666ab12819f14b125d8c2583fb248f21116d40472',
      },
      {
        path: 'twitter-url/train/a.toks',
        from: 'twitterPPDB/train/a.toks',
        bytes: 3296258,
        hash: 'sha256:e58349f643f99a53eab9b0986e79c10074c7f520a167635c43a5126377b59692',
      },
      {
        path: 'twitter-url/train/b.toks',
        from: 'twitterPPDB/train/b.toks',
        bytes: 3718756,
        hash: 'sha256:a454c50a2f186c0d234bee09eb3ac7bc11822f163adf90af8b359ed6f3176354',
      },
      {
        path: 'twitter-url/train/sim.txt',
        from: 'twitterPPDB/train/sim.txt',
        bytes: 84400,
        hash: 'sha256:724e07b5b4babc82c4651c4fff18c3ba9e7050e25561a7345c93b2c4b36c2521',
      },
    ]),
  ],
  socialiqa: [
    ...onGitHub('kashrest/socialiqa-nlp244/3d4a82ed0b3df82e14769d94c2e9d5dca291bd33', [
      {
        path: 'socialiqa/socialiqa-train-dev.zip',
        from: 'socialiqa-train-dev.zip',
        bytes: 2198056,
        hash: 'sha256:ee073914a0fc33265cfbcfc50ec20df9b2e07809c3f420f599138d1f394ef5c3',
      },
    ]),
  ],
  mrpc: [
    ...onGitHub('wasiahmad/paraphrase_identification/88b208d0d094ab945d2401d9393531be1fec0076', [
      {
        path: 'mrpc/msr_paraphrase_train.txt',
        from: 'dataset/msr-paraphrase-corpus/msr_paraphrase_train.txt',
        bytes: 1022669,
        hash: 'sha256:61a88818ec384d8465297dda1883b469f1b22d442ab90183d13e06233b180591',
      },
    ]),
  ],
  hardSimilarity: [
    ...onGitHub('MagiaSN/CommonsenseERL_EMNLP_2019/043e9e6875c6b6b4bf59cd16f26693166ca34e6e', [
      {
        path: 'hard-similarity/hard.txt',
        from: 'data/hard.txt',
        bytes: 11953,
        hash: 'sha256:c78950d8da15259a6e0af6e8c05760e1c9f9cc6da4ca04a5fdb9702c4254f681',
      },
      {
        path: 'hard-similarity/hard_extend.txt',
        from: 'data/hard_extend.txt',
        bytes: 95690,
        hash: 'sha256:f61d7bfed8959efb31ae18fb25d30465c445214379c944c41e25b215cdac08cc',
      },
    ]),
  ],
  transitive: [
    ...onGitHub('MagiaSN/CommonsenseERL_EMNLP_2019/043e9e6875c6b6b4bf59cd16f26693166ca34e6e', [
      {
        path: 'transitive/transitive.txt',
        from: 'data/transitive.txt',
        bytes: 6783,
        hash: 'sha256:13e917c5e0b4ad1c4f8415b0f4f19ac44f7acd5a40cce06860ee902cacbb6e0c',
      },
    ]),
  ],
  icews2015: [
    {
      path: 'icews/events.2015.20180710092545.tab',
      url: `${DATAVERSE}/3230818?format=original`,
      bytes: 252915879,
      hash: 'md5:0404e7217bd169631ecb9ed815dedaea',
    },
  ],
  icews2016: [
    {
      path: 'icews/events.2016.20180710092843.tab',
      url: `${DATAVERSE}/3230819?format=original`,
      bytes: 209004019,
      hash: 'md5:603a1450c0434140e44cd0ec573fe0c5',
    },
  ],
  icews2017: [
    {
      path: 'icews/Events.2017.20201006.tab.zip',
      url: `${DATAVERSE}/4104987`,
      bytes: 28034352,
      hash: 'md5:2a4977f40b9005d5c9b27e07446cc009',
      lacks: ['CAMEO Code'],
    },
  ],
} satisfies Record<string, RemoteFile[]>;
