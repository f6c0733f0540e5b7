import { type ComponentProps, type CSSProperties, type ReactNode, useId, useState } from "react";
import { t } from "../messages/common.ts";
import { Icon } from "./icon.tsx";

type FieldProps<Tag extends "input" | "textarea" | "select"> = Omit<ComponentProps<Tag>, "onChange"> & {
  label: string;
  hint?: ReactNode;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  onChange(value: string): void;
};

function useField<Tag extends "input" | "textarea" | "select">({
  label,
  hint,
  hideLabel,
  onChange,
  ...rest
}: FieldProps<Tag>) {
  const id = useId();
  const control = {
    ...rest,
    id,
    "aria-describedby": hint ? `${id}-hint` : undefined,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const frame = (element: ReactNode) => (
    <div className="field">
      <label htmlFor={id} className={hideLabel ? "visually-hidden" : undefined}>
        {label}
      </label>
      {element}
      {hint && (
        <p id={`${id}-hint`} className="hint">
          {hint}
        </p>
      )}
    </div>
  );
  return { control, frame };
}

export function TextField(props: FieldProps<"input">) {
  const { control, frame } = useField<"input">(props);
  return frame(<input {...control} />);
}

export function TextArea(props: FieldProps<"textarea">) {
  const { control, frame } = useField<"textarea">(props);
  const rows: CSSProperties & Record<"--rows", number> = { "--rows": props.rows ?? 2 };
  return frame(<textarea style={rows} {...control} />);
}

/** `options` holds the name of each value. */
export function Select({ options, ...props }: FieldProps<"select"> & { options: Record<string, string> }) {
  const { control, frame } = useField<"select">(props);
  return frame(
    <select {...control}>
      {Object.entries(options).map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>,
  );
}

export function Checkbox({
  children,
  onChange,
  ...rest
}: Omit<ComponentProps<"input">, "onChange"> & { onChange(checked: boolean): void }) {
  return (
    <label className="checkbox">
      <input type="checkbox" onChange={(event) => onChange(event.target.checked)} {...rest} />
      <span>{children}</span>
    </label>
  );
}

export function FileDrop({ label = t.dropFiles, onFiles }: { label?: string; onFiles(files: File[]): void }) {
  const [over, setOver] = useState(false);
  // The input covers the whole area, so the browser itself takes the drop.
  return (
    <label className={`file-drop${over ? " over" : ""}`}>
      <Icon name="upload" />
      {label}
      <input
        type="file"
        multiple
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={() => setOver(false)}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          target.value = "";
        }}
      />
    </label>
  );
}

/** A form that stays on the page. */
export function Form({ onSubmit, ...rest }: Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit(): void }) {
  return (
    <form
      className="stack"
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onSubmit();
      }}
    />
  );
}
