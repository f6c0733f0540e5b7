import { type ReactNode, useId } from "react";

interface CardProps {
  title: string;
  /** Beside the title, at the far end: buttons, a badge. */
  actions?: ReactNode;
  /** No padding, for a table or list that runs to the edges. */
  flush?: boolean;
  id?: string;
  children?: ReactNode;
}

export function Card({ title, actions, flush, id, children }: CardProps) {
  const titleId = useId();
  return (
    <section className="card" id={id} aria-labelledby={titleId}>
      <div className="card-head">
        <h2 id={titleId}>{title}</h2>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children && <div className={flush ? undefined : "card-body stack"}>{children}</div>}
    </section>
  );
}

interface PageProps extends Pick<CardProps, "title" | "actions" | "children"> {
  /** A second row of the heading. */
  beneath?: ReactNode;
}

/** A view's frame, with its heading and the tab's title. */
export function Page({ title, actions, beneath, children }: PageProps) {
  return (
    <div className="page">
      <title>{`${title} · Lumen`}</title>
      <div className="page-head">
        <h1>{title}</h1>
        {actions && <div className="row">{actions}</div>}
        {beneath && <div className="beneath">{beneath}</div>}
      </div>
      {children}
    </div>
  );
}
