// A run's state nests tensors in arrays and plain objects. These functions find, copy and free them.
import * as tf from '@tensorflow/tfjs';
import { sum } from '../core/arrays';

/** Copies a tree of arrays and objects. `replace` gives a node's replacement, or undefined to look inside it. */
export function mapTree(node: unknown, replace: (node: object) => unknown): unknown {
  if (typeof node !== 'object' || node === null || ArrayBuffer.isView(node)) return node;
  const replaced = replace(node);
  if (replaced !== undefined) return replaced;
  if (Array.isArray(node)) return node.map((item) => mapTree(item, replace));
  return Object.fromEntries(Object.entries(node).map(([key, item]) => [key, mapTree(item, replace)]));
}

export function tensorsIn(tree: unknown): Set<tf.Tensor> {
  const found = new Set<tf.Tensor>();
  mapTree(tree, (node) => (node instanceof tf.Tensor ? found.add(node as tf.Tensor) : undefined));
  return found;
}

/** How many floating-point numbers a tree holds, in tensors and in arrays. */
export function floatsIn(tree: unknown): number {
  if (tree instanceof tf.Tensor) return tree.size;
  if (tree instanceof Float32Array || tree instanceof Float64Array) return tree.length;
  if (typeof tree !== 'object' || tree === null || ArrayBuffer.isView(tree)) return 0;
  return sum(Object.values(tree).map(floatsIn));
}

/** Frees the tensors of `old` that are not in `current`. */
export function release(old: unknown, current?: unknown): void {
  const alive = tensorsIn(current);
  for (const tensor of tensorsIn(old)) if (!alive.has(tensor)) tensor.dispose();
}

/** Like `tf.tidy`, which would walk through every element of a typed array in the result. */
export function tidy<Tree>(make: () => Tree): Tree {
  let tree: Tree | undefined;
  tf.tidy(() => [...tensorsIn((tree = make()))]);
  return tree as Tree;
}

/** A copy whose tensors can be freed without freeing the original's. */
export const cloned = <Tree>(tree: Tree): Tree =>
  mapTree(tree, (node) => (node instanceof tf.Tensor ? node.clone() : undefined)) as Tree;
