// EWC on a model small enough to draw: y = w₁x₁ + w₂x₂, fitted by least squares to one simulated task and then another.
import { mean } from '../core/arrays';
import { Random } from '../core/random';

export type Pair = [number, number];

interface LinearTask {
  inputs: Pair[];
  targets: number[];
}

/** The mean of x xᵀ, as [x₁², x₁x₂, x₂²]. It is the loss's curvature and, with noise of variance 1, the Fisher information. */
function curvatureOf({ inputs }: LinearTask): [number, number, number] {
  return [mean(inputs.map(([a]) => a * a)), mean(inputs.map(([a, b]) => a * b)), mean(inputs.map(([, b]) => b * b))];
}

export function lossOf({ inputs, targets }: LinearTask, [w1, w2]: Pair): number {
  return mean(inputs.map(([a, b], i) => (w1 * a + w2 * b - targets[i]) ** 2 / 2));
}

/** The weights with the least loss plus Σᵢ (stiffnessᵢ / 2)(wᵢ − anchorᵢ)², where its gradient is zero. */
export function fit(task: LinearTask, stiffness: Pair = [0, 0], anchor: Pair = [0, 0]): Pair {
  const [h11, h12, h22] = curvatureOf(task);
  const [a, d] = [h11 + stiffness[0], h22 + stiffness[1]];
  const [u, v] = [0, 1].map(
    (i) => mean(task.inputs.map((x, row) => x[i] * task.targets[row])) + stiffness[i] * anchor[i],
  );
  return [(d * u - h12 * v) / (a * d - h12 ** 2), (a * v - h12 * u) / (a * d - h12 ** 2)];
}

/** Learns the second task with an EWC penalty of strength λ around the first one's weights. */
export function afterBoth([first, second]: LinearTask[], lambda: number): Pair {
  const [f1, , f2] = curvatureOf(first);
  return fit(second, [lambda * f1, lambda * f2], fit(first));
}

/** The closed curve on which a task's loss is some amount above its least. */
export function contourOf(task: LinearTask, above: number, points = 120): Pair[] {
  const [[h11, h12, h22], [w1, w2]] = [curvatureOf(task), fit(task)];
  // With H = RᵀR, the curve is R⁻¹ times a circle.
  const [r11, r12] = [Math.sqrt(h11), h12 / Math.sqrt(h11)];
  const r22 = Math.sqrt(h22 - r12 ** 2);
  return Array.from({ length: points + 1 }, (_, i) => {
    const [p, q] = [Math.cos, Math.sin].map((wave) => Math.sqrt(2 * above) * wave((2 * Math.PI * i) / points));
    return [w1 + (p - (r12 * q) / r22) / r11, w2 + q / r22];
  });
}

/** Inputs that vary much along one direction and little across it, which makes a long valley. */
function simulatedTask(truth: Pair, angle: number, along: number, across: number): LinearTask {
  const random = new Random('two weights', angle);
  const spread = (size: number): number => size * (2 * random.float() - 1);
  const inputs = Array.from({ length: 200 }, (): Pair => {
    const [u, v] = [spread(along), spread(across)];
    return [u * Math.cos(angle) - v * Math.sin(angle), u * Math.sin(angle) + v * Math.cos(angle)];
  });
  return { inputs, targets: inputs.map(([a, b]) => truth[0] * a + truth[1] * b + spread(0.05)) };
}

/** The first task needs w₁ and hardly cares for w₂. The second needs a sum of them. */
export const twoTasks = (): LinearTask[] => [
  simulatedTask([-1, -1], 0, 1.7, 0.2),
  simulatedTask([1.6, -0.4], 1, 2.4, 0.3),
];
