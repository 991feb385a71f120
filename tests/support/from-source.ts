import { registerHooks } from 'node:module';
import { fileURLToPath } from 'node:url';

const QUERY = '?modulePath';

// For `node --import`: gives a process that runs the source the path of its worker, as the build would.
registerHooks({
  resolve(specifier, context, next) {
    if (!specifier.endsWith(QUERY)) return next(specifier, context);
    const path = fileURLToPath(new URL(specifier.slice(0, -QUERY.length), context.parentURL));
    const source = `export default ${JSON.stringify(path)}`;
    return { url: `data:text/javascript,${encodeURIComponent(source)}`, shortCircuit: true };
  },
});
