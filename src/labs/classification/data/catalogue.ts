import { onGitHub, type CatalogueGroup, type RemoteFile } from '../../../datasets/catalogue-entry';

const NAMES = ['train-images-idx3', 'train-labels-idx1', 't10k-images-idx3', 't10k-labels-idx1'].map(
  (name) => `${name}-ubyte.gz`,
);

const MNIST = [
  'ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db',
  '65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5',
  '0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7',
  'ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2',
].map((hash, i): RemoteFile => ({
  path: `mnist/${NAMES[i]}`,
  url: `https://storage.googleapis.com/cvdf-datasets/mnist/${NAMES[i]}`,
  hash: `gunzipped:${hash}`,
  roughBytes: [9.9e6, 29e3, 1.6e6, 5e3][i],
}));

const FASHION = onGitHub(
  'fashion-mnist',
  'zalandoresearch/fashion-mnist/b2617bb6d3ffa2e429640350f613e3291e10b141/data/fashion',
  [
    'e6ee0e37929b03937517cd45e65f4e8ca9de720d',
    '9c4aae27b27439210af73e0803a54a74af5c8756',
    '667844f10bb92ae415eddb04e718f3e702547007',
    'abdddb89d6563f90ab89baf2970f67a1ffb9ad10',
  ].map((hash, i) => [NAMES[i], undefined, `git:${hash}`]),
).map((file, i) => ({ ...file, roughBytes: [26e6, 29e3, 4.4e6, 5e3][i] }));

export const classCatalogue: CatalogueGroup[] = [
  {
    title: 'Pictures',
    entries: {
      mnist: {
        title: 'MNIST',
        about: '70,000 handwritten digits, of 28 × 28 pixels.',
        files: MNIST,
        terms: 'Commonly given as CC BY-SA 3.0, which we could not confirm.',
        citations: [
          'LeCun, Bottou, Bengio and Haffner (1998), Gradient-Based Learning Applied to Document Recognition',
        ],
        labelledBy: "Written by people, and labelled for NIST's special databases.",
      },
      'fashion-mnist': {
        title: 'Fashion-MNIST',
        about: '70,000 pictures of ten kinds of clothing, laid out as MNIST is.',
        files: FASHION,
        terms: 'MIT.',
        citations: [
          'Xiao, Rasul and Vollgraf (2017), Fashion-MNIST: a Novel Image Dataset for Benchmarking Machine Learning Algorithms',
        ],
        labelledBy: 'Labelled by people at Zalando.',
      },
    },
  },
];
