import { within } from "../../collections";
import type { Sees } from "../../table/sight/sightings";
import type { Table } from "../../table/table";
import type { TokenView } from "../../table/view/records";
import type { Stand } from "../../tokens/footprint";
import type { Spot, Survey } from "../survey";

/** A view takes about as much room as so many of a survey's answers. */
const VIEW_SIZE = 100;

/** What is seen from one spot by the senses of the token that first looked from there. */
interface View {
  readonly observer: TokenView;
  readonly sees: Sees;
  /** By the other's spot. */
  readonly seen: boolean[];
}

/** Where a token stood when it was last asked about. */
interface Post {
  readonly token: TokenView;
  readonly spot: Spot;
  view: View | undefined;
}

/** The table's own sight, asked once about each pair of spots. It holds for as long as its survey, while no light moves. */
export class Sights {
  /** By the observer's spot, and then by its darkvision. */
  private readonly views = new Map<Spot, Map<number, View>>();
  private watched?: Stand & { readonly index: number };
  private readonly posts = new Map<string, Post>();

  constructor(
    private readonly table: Table,
    private readonly scene: string,
    private readonly survey: Survey,
  ) {}

  readonly sees: Sees = (observer, other, at) => {
    const post = this.postOf(observer);
    post.view ??= this.viewFrom(post);
    const { view } = post;
    // Each observer in turn is asked about the same place.
    if (this.watched?.at !== at || this.watched.size !== other.size) {
      this.watched = { at, size: other.size, index: this.survey.spotOf({ at, size: other.size, elevation: 0 }).index };
    }
    const { index } = this.watched;
    view.seen[index] ??= view.sees(view.observer, other, at);
    return view.seen[index];
  };

  private postOf(token: TokenView): Post {
    const known = this.posts.get(token.id);
    if (known && known.token.at === token.at) return known;
    const post = { token, spot: this.survey.spotOf({ at: token.at, size: token.size, elevation: 0 }), view: undefined };
    this.posts.set(token.id, post);
    return post;
  }

  private viewFrom({ token, spot }: Post): View {
    const { table } = this;
    const views = within(this.views, spot);
    const darkvision = table.get("characters", token.id)?.darkvision ?? 0;
    let view = views.get(darkvision);
    if (!view) {
      view = { observer: token, sees: table.sight.seeingOn(this.scene), seen: [] };
      views.set(darkvision, view);
      this.survey.size += VIEW_SIZE;
    }
    return view;
  }
}
