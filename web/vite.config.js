import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  logLevel: "warn",
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // An inlined font or picture would need a looser content security policy.
    assetsInlineLimit: 0,
    // The first versions with light-dark(), which the colour tokens use.
    target: ["chrome123", "firefox120", "safari17.5"],
    reportCompressedSize: false,
    license: { fileName: "licences.md" },
  },
});
