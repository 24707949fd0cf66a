import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "./Button";
import { useWindowEvent } from "./device";

interface FileButtonProps extends Omit<ComponentProps<typeof Button>, "onPress"> {
  accept?: string;
  multiple?: boolean;
  /** For a button that shows only its icon. */
  label?: string;
  onFiles(files: File[]): void;
}

export function FileButton({ accept, multiple, label, onFiles, ...button }: FileButtonProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const picked = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])];
    // Or the same file could not be picked twice.
    input.value = "";
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <Button
        className={label && "icon-only"}
        aria-label={label}
        title={label}
        {...button}
        onPress={() => picker.current?.click()}
      />
      <input
        ref={picker}
        hidden
        type="file"
        accept={accept}
        multiple={multiple}
        onChange={(event) => picked(event.target)}
      />
    </>
  );
}

/** Takes the files that are dropped or pasted anywhere on the page, unless something else has taken them. */
export function useDroppedFiles(take: (files: File[], event: Event) => void): void {
  const receive = (event: Event, data: DataTransfer | null): void => {
    const files = [...(data?.files ?? [])];
    if (event.defaultPrevented || files.length === 0) return;
    // Or the browser would leave the page to show the file.
    event.preventDefault();
    take(files, event);
  };
  useWindowEvent("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  useWindowEvent("drop", (event) => receive(event, event.dataTransfer));
  useWindowEvent("paste", (event) => receive(event, event.clipboardData));
}

const DOWNLOAD_START_MS = 60_000;

/** Hands a file to the browser's downloads. */
export function saveFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_START_MS);
}

/** An address for an `img`, let go when the picture changes or leaves the page. */
export function useBlobUrl(blob: Blob | undefined): string | undefined {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = blob && URL.createObjectURL(blob);
    setAddress(made);
    return () => URL.revokeObjectURL(made ?? "");
  }, [blob]);
  return address;
}
