import { useMutation } from "@tanstack/react-query";
import { Button } from "./button.tsx";
import { ErrorNote } from "./states.tsx";

/** A button for each format of one file. `formats` holds the name of each. */
export function Downloads<Format extends string>({
  formats,
  save,
}: {
  formats: Record<Format, string>;
  save(format: Format): Promise<void>;
}) {
  const { mutate, isPending, variables, error } = useMutation({ mutationFn: (format: Format) => save(format) });
  // `Object.keys` forgets their type.
  const names = Object.keys(formats) as Format[];
  return (
    <div className="stack tight">
      <div className="row">
        {names.map((format) => (
          <Button
            key={format}
            small
            icon="download"
            busy={isPending && variables === format}
            onClick={() => mutate(format)}
          >
            {formats[format]}
          </Button>
        ))}
      </div>
      <ErrorNote error={error} />
    </div>
  );
}
