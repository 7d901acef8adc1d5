/** The small parts that every view is built from. */

import { CircleAlert, X, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Work } from "../engine/hooks";

interface Titled {
  title: string;
  children: ComponentChildren;
}

interface CardProps extends Titled {
  /** A class by which the layout places it. */
  name?: string;
  aside?: ComponentChildren;
}

export function Card({ title, name = "", aside, children }: CardProps): VNode {
  return (
    <section class={`card ${name}`} aria-label={title}>
      <div class="card-head">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  disabled?: boolean;
  /** Shows the label too, where there is room. */
  isLabelled?: boolean;
  onClick: () => void;
}

/** When disabled it stays in the tab order, so that the last undo does not drop the focus. */
export function IconButton(props: IconButtonProps): VNode {
  const { icon: Icon, label, disabled, isLabelled, onClick } = props;
  return (
    <button
      class={isLabelled ? "icon labelled" : "icon"}
      aria-label={label}
      aria-disabled={disabled}
      title={label}
      onClick={disabled ? undefined : onClick}
    >
      <Icon />
      {isLabelled && <span>{label}</span>}
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: Readonly<Record<T & string, string>>;
  value: T;
  onChange: (value: T) => void;
}

export function Segments<T extends string>(props: ChoiceProps<T>): VNode {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={props.label}>
      {(Object.keys(props.options) as T[]).map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === props.value}
            onChange={() => props.onChange(option)}
          />
          {props.options[option]}
        </label>
      ))}
    </div>
  );
}

export function Select<T extends string>(props: ChoiceProps<T>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select
        id={id}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as T)}
      >
        {(Object.keys(props.options) as T[]).map((option) => (
          <option key={option} value={option}>
            {props.options[option]}
          </option>
        ))}
      </select>
    </div>
  );
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export function Problem({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="problem" role="alert">
      <CircleAlert />
      <span>{children}</span>
    </p>
  );
}

interface ProgressProps {
  /** What is being done, such as "Counting". */
  label: string;
  /** Shown in place of the label while the work runs. */
  detail?: string;
  work: Work<unknown> & { retry?: () => void };
}

/** A bar and a stop button for slow work, and a message for work that failed or was stopped. */
export function Progress({ label, detail, work }: ProgressProps): VNode | null {
  if (work.error !== undefined) return <Problem>{sentence(work.error)}</Problem>;
  if (work.state === "stopped" && work.retry) {
    return (
      <div class="progress">
        <span>{label}: stopped</span>
        <button onClick={work.retry}>Start again</button>
      </div>
    );
  }
  if (!work.isSlow) return null;
  const { done = 0, total } = work.progress ?? {};
  const share = total ? done / total : undefined;
  return (
    <div class="progress">
      <span>{detail ?? `${label}…`}</span>
      <div
        class={share === undefined ? "bar endless" : "bar"}
        role="progressbar"
        aria-label={label}
        aria-valuenow={share && Math.round(100 * share)}
        style={{ "--share": share ?? 0.3 }}
      />
      <button aria-label={`Stop ${label.toLowerCase()}`} onClick={work.stop}>
        Stop
      </button>
    </div>
  );
}

export function Dialog({ title, onClose, children }: Titled & { onClose: () => void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={onClose}
      // Only the backdrop lies outside the dialog's one child.
      onMouseDown={(event) => event.target === dialog.current && onClose()}
    >
      <div class="dialog-body">
        <div class="card-head">
          <h2>{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

/** A sample is drawn with the classes of the real thing, and shows a 5 unless told otherwise. */
export type LegendItem = [classes: string, meaning: string, symbol?: number | string];

/** A key to the board's marks. */
export function Legend({ items }: { items: LegendItem[] }): VNode {
  return (
    <ul class="legend" aria-label="Key">
      {items.map(([classes, meaning, symbol = 5]) => (
        <li key={meaning}>
          <span class={`sample ${classes}`} aria-hidden="true">
            {symbol}
          </span>
          {meaning}
        </li>
      ))}
    </ul>
  );
}

interface SlotProps {
  label: string;
  /** A new topic is read from its top. */
  topic?: string;
  children: ComponentChildren;
}

/**
 * The place under or beside the board where a view answers. Its height depends on the window alone,
 * so whatever comes and goes in it moves no button.
 */
export function AnswerSlot({ label, topic, children }: SlotProps): VNode {
  const slot = useRef<HTMLElement>(null);
  useLayoutEffect(() => void slot.current?.scrollTo(0, 0), [label, topic]);
  return (
    <section ref={slot} class="card answer-slot scrolls" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
