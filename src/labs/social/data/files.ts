// Where each public file is, pinned to one version, and the hash that its host records for it.
import { onGitHub, type PinnedFile, type RemoteFile } from '../../../datasets/catalogue-entry';

const COMMA = 'IndexFziQ/COMMA/04e30f8601308aae25b215aa4cdf20cd6f146672';
const CKBC = 'Lorraine333/ACL_CKBC/655f3aaf28ff5040f50e72fb8118934766306969';
const MRPC = 'wasiahmad/paraphrase_identification/88b208d0d094ab945d2401d9393531be1fec0076';
const SIMILARITY = 'MagiaSN/CommonsenseERL_EMNLP_2019/043e9e6875c6b6b4bf59cd16f26693166ca34e6e/data';

const TRANSITIVE: PinnedFile = [
  'transitive.txt',
  6783,
  'sha256:13e917c5e0b4ad1c4f8415b0f4f19ac44f7acd5a40cce06860ee902cacbb6e0c',
];

export const files = {
  event2mind: onGitHub('event2mind', 'uwnlp/event2mind/feaa841b52f3f909e61fbfca1c2762ba999d60f4/docs/data', [
    ['event2mind.zip', 1300770, 'sha256:07dcd0a1278b474ffbe29eff309ff8e0c512521022e2623cbecd417402802a2e'],
  ]),
  conceptnet: [
    ...onGitHub('conceptnet', 'DeqingYang/CKBC/13f65c11889feb021563e2878275dcb4ae24a645/data/ConceptNet', [
      ['train.txt', 3454511, 'sha256:8fd8b132482fa17837e74084c6d3e0c88c828999990cffe1cf036013de906c16'],
    ]),
    ...onGitHub('conceptnet', `${CKBC}/commonsendata/Eval/conceptnet`, [
      ['new_omcs_dev1.txt', 35862, 'sha256:eb55942d946831e037de63e9dfda4b5a7bbd385682d3803f72acd05228c38a8f'],
      ['new_omcs_dev2.txt', 35693, 'sha256:c28a62f11d971d50b9d1694c0e7eab8a71f5e0327b426bc81794e9a26dffc0b0'],
    ]),
  ],
  storycommonsense: [
    ...onGitHub('storycommonsense-hail', `${COMMA}/BART/bart_data/HAIL`, [
      ['train.source', 1014444, 'sha256:cddee319ea1c9188fd0925a0f96bcb2847e06fc131b239b972570e541557861d'],
      ['train.target', 478531, 'sha256:8428d819d55b4d5fe4431972b854dcb6db85635f55865f1c884dcdec73d5e1c6'],
    ]),
    ...onGitHub('storycommonsense-hail', `${COMMA}/src/data/HAIL`, [
      ['dev.tsv', 553391, 'sha256:d5876f1ec4d3e1387bb697c3bb6350f6326f53a054b2859895ebbdde767d0fb9'],
    ]),
  ],
  glucose: onGitHub('glucose', 'ElementalCognition/glucose/53005737c759f9b858c589794230768af69e9346/gpt2_data', [
    ['gpt2_dev.zip', 1466094, 'sha256:21d3a25cc9e5a82cb37c563aede700cecda229198ff266a43fcd4378751f8268'],
  ]),
  quora: onGitHub('quora', 'zzbuzzard/GuideDiffuSeq/d31cf6b0f9d21e8a23a93dbd1cff0482f906f2cb/datasets/QQP', [
    ['valid.jsonl', 266454, 'sha256:9c371c9871abc6b6302b26b97003aad403337e70e1427ea633dc1a2fca5b7752'],
    ['test.jsonl', 319432, 'sha256:d5c363f438cc2c828ccacb0d835be178d006f7ec9dc6acfd934f5fae643c4d2e'],
  ]),
  twitter: onGitHub('twitter-url', 'castorini/data/056cbbcbf997cc0b35032430110c5e5e5525700a/twitterPPDB', [
    [
      'Twitter_URL_Corpus_testNew.larger.txt',
      2143591,
      'sha256:e37bf81a90871d360435cc8666ab12819f14b125d8c2583fb248f21116d40472',
    ],
    ['train/a.toks', 3296258, 'sha256:e58349f643f99a53eab9b0986e79c10074c7f520a167635c43a5126377b59692'],
    ['train/b.toks', 3718756, 'sha256:a454c50a2f186c0d234bee09eb3ac7bc11822f163adf90af8b359ed6f3176354'],
    ['train/sim.txt', 84400, 'sha256:724e07b5b4babc82c4651c4fff18c3ba9e7050e25561a7345c93b2c4b36c2521'],
  ]),
  socialiqa: onGitHub('socialiqa', 'kashrest/socialiqa-nlp244/3d4a82ed0b3df82e14769d94c2e9d5dca291bd33', [
    ['socialiqa-train-dev.zip', 2198056, 'sha256:ee073914a0fc33265cfbcfc50ec20df9b2e07809c3f420f599138d1f394ef5c3'],
  ]),
  mrpc: onGitHub('mrpc', `${MRPC}/dataset/msr-paraphrase-corpus`, [
    ['msr_paraphrase_train.txt', 1022669, 'sha256:61a88818ec384d8465297dda1883b469f1b22d442ab90183d13e06233b180591'],
  ]),
  hardSimilarity: onGitHub('hard-similarity', SIMILARITY, [
    ['hard.txt', 11953, 'sha256:c78950d8da15259a6e0af6e8c05760e1c9f9cc6da4ca04a5fdb9702c4254f681'],
    ['hard_extend.txt', 95690, 'sha256:f61d7bfed8959efb31ae18fb25d30465c445214379c944c41e25b215cdac08cc'],
    TRANSITIVE,
  ]),
  transitive: onGitHub('transitive', SIMILARITY, [TRANSITIVE]),
} satisfies Record<string, RemoteFile[]>;
