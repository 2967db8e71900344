// Where each public file is, pinned to one version, and the hash that its host records for it.
import { onGitHub, type RemoteFile } from '../../../datasets/catalogue-entry';

const XERTE = 'TemporalKGTeam/xERTE/d7a55d1c692cc97cdff8dde131093217dc6ea082/tKGR/data';
const EVALUATION = 'nec-research/TKG-Forecasting-Evaluation/4dcfa2154bc6076dcb3bcf9ab8c4989a47210262/data';
const GDELT = 'waltbai/G2S-TKG-forecasting/100de40fbada3bbf3e8d7f4b0c745c3652feeb4f/data/GDELT';
const SPARK_GDELT = 'aamend/spark-gdelt/c3f4cc548f5cedadacb8c1195e08e66aca2b6f71';
const DATAVERSE = 'https://dataverse.harvard.edu/api/access/datafile';

/** Dataverse rewrites an uploaded table but lists the hash of the original, so the original is requested. */
function icewsTable(name: string, id: number, bytes: number, hash: RemoteFile['hash']): RemoteFile[] {
  return [{ path: `icews/${name}`, url: `${DATAVERSE}/${id}?format=original`, bytes, hash }];
}

export const files = {
  icews14: onGitHub('icews14', `${XERTE}/ICEWS14_forecasting`, [
    ['train.txt', 1176931, 'sha256:f1afca58a2537b323ab97ea237b865403f65a94b2e393807c2542338d0603da2'],
    ['valid.txt', 258584, 'sha256:96ecf52a26b5b3af86836ddaaba57b0d1c05239c269dfc6c9e9893bde456baab'],
    ['test.txt', 248450, 'sha256:0156d01b465fbfeebd65182155fa3b981131a731cf2669b3bd2512c8ac57d7c6'],
    ['entity2id.txt', 198041, 'sha256:703678935d28c068a79fd2f8ac5ae2c54306f2ad03268a058d9a448fde9f59e3'],
    ['relation2id.txt', 7626, 'sha256:0a56e88458482f1457d45004d79b09217ff016a2d5a7f1bc947735b51886ec07'],
  ]),
  icews14Regcn: onGitHub('icews14-regcn', `${EVALUATION}/ICEWS14`, [
    ['train.txt', 1360548, 'sha256:09d9ec8df4b779e9793229d240a79c762c5c6f7846b31ee5f2522413a6595d57'],
    ['valid.txt', 155425, 'sha256:bb9462c02b6fb56f15822692ab9f80d782d6c2cc89e5ed7a83bae2c6022cab66'],
    ['test.txt', 135289, 'sha256:a72ddd5cc3c86105d48b76620a1c08223fcdc43ef57d1eb9e10b27fd05b471ab'],
    ['entity2id.txt', 198027, 'sha256:0251b09f1c2e56cdc5506f9d7f83e7a88d5d54c3df25609ae8ce4edb7fb3e573'],
    ['relation2id.txt', 7626, 'sha256:32fcce0906d05205824f03e980981436a71a85feba72a817f5291e4afda9d04e'],
  ]),
  icews18: [
    ...onGitHub('icews18', 'INK-USC/RE-Net/a0e5f4732c5bb20d939f0f69e34fb9cf156ac1b2/data/ICEWS18', [
      ['entity2id.txt', 674797, 'sha256:7d247def04f9e0a70b986da665fce498ef2057779842dd83af1df3df5c5e6d74'],
      ['relation2id.txt', 8772, 'sha256:6099be14a4bb517019146818704858af040843df4caa77b816552223330dcb49'],
    ]),
    ...onGitHub('icews18', 'mqygit/TKGs/2318f5d77c440deae6821e539a04bf4e483c21e5', [
      ['ICEWS18.zip', 2582550, 'sha256:b985077e196c999dcd462fa5ddfa6b6b96f1339e0b82f2b52fbc66d8a7f83a2d'],
    ]),
  ],
  icews0515: onGitHub('icews05-15', `${XERTE}/ICEWS0515_forecasting`, [
    ['train.txt', undefined, 'git:1a36bddc11e0e4b252500661842b25e8b60a99db'],
    ['valid.txt', 1352633, 'sha256:61ae7a1ca3a54b810ddd403320d99ace02754d1eeb58d6011925b37d36d4357b'],
    ['test.txt', 1355926, 'sha256:951d1dea0e21c41e7240e76c874051f4bc59513fd6b9d75f3b929db9dbfc5294'],
    ['entity2id.txt', 300129, 'sha256:56c1b737f7eca0dfcb635c60e32843accaaea99765884c6958ec2f10099c71f5'],
    ['relation2id.txt', 8521, 'sha256:81a0b73b7b2bdbe145e6c9ceabd876ea5113c96ac8715dc1aa4280816f3b4536'],
  ]),
  gdeltDays: onGitHub('gdelt', GDELT, [
    ['valid.txt', 3592715, 'sha256:f7c8ceeb0f0156a4d2d36db5dd2a12cb811ede196375cf633172fbb398989194'],
    ['entity2id.txt', 146214, 'sha256:bf29476fbd7a347cdf5b5646b6236c1663fec25a8d7fceadce74db8f17747549'],
    ['relation2id.txt', 7967, 'sha256:fd2afe7c89f938ac0dd7360a0f1591a6252f1cbdcd0085fbe5c77f2333140a37'],
  ]),
  gdeltRest: onGitHub('gdelt', GDELT, [
    ['train.txt', undefined, 'git:7be3dca6bb6db6097707e6ab571f44b7a6263997'],
    ['test.txt', undefined, 'git:ab1f5db08ce1d805c738c5a9bf984a5e1dde782b'],
  ]),
  cameo: onGitHub('cameo', `${SPARK_GDELT}/src/main/resources/com/aamend/spark/gdelt/reference`, [
    ['cameoEvent.txt', 11821, 'sha256:da77943d56018bf444456f9a67428287ed56d07ee7d07d820568448c7ea33777'],
  ]),
  icews2015: icewsTable('events.2015.20180710092545.tab', 3230818, 252915879, 'md5:0404e7217bd169631ecb9ed815dedaea'),
  icews2016: icewsTable('events.2016.20180710092843.tab', 3230819, 209004019, 'md5:603a1450c0434140e44cd0ec573fe0c5'),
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
