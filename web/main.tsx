import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/components.css";
import "./styles/shell.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/queries.ts";
import { takeTokenFromAddress } from "./api/token.ts";
import { language } from "./messages/language.ts";
import { createAppRouter } from "./routes.tsx";

// Before the router reads the address.
takeTokenFromAddress();
addEventListener("hashchange", takeTokenFromAddress);
document.documentElement.lang = language;

const root = document.getElementById("app");
if (root) {
  createRoot(root).render(
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={createAppRouter()} />
    </QueryClientProvider>,
  );
}
