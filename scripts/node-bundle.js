/** How esbuild bundles code for Node. The benchmark uses it too, so that it times code built as the package is. */
export const NODE_BUNDLE = {
  bundle: true,
  splitting: true,
  packages: "external",
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
};
