import { Component, type ReactNode } from "react";

interface GuardProps {
  fallback?: ReactNode;
  onFault?(): void;
  children: ReactNode;
}

/** Keeps a part that throws, or whose script can't be fetched, from taking the page down with it. */
export class Guard extends Component<GuardProps, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidCatch(error: unknown): void {
    reportError(error);
    this.props.onFault?.();
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}
