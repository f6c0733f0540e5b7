/** Where HTTP serves an operation: `setStrategy` at `/api/set-strategy`. The web app imports this too. */
export const operationPath = (name: string): string => `/api/${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
