import type { Space } from "../../map/units";
import type { Sees } from "../../table/sight/sightings";
import type { Table } from "../../table/table";
import type { TokenView } from "../../table/view/records";
import type { MapCache, Spot } from "../map-cache";

/** A view takes about as much room as so many of a map cache's answers. */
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
  token: TokenView;
  spot: Spot;
  /** Of all who have its senses. */
  readonly views: View[];
}

/** The table's own sight, asked once about each pair of spots. It holds for as long as its map cache, while no light moves. */
export class SightCache {
  /** By the observer's darkvision, and then by its spot. */
  private readonly views = new Map<number, View[]>();
  private readonly posts = new Map<string, Post>();

  constructor(
    private readonly table: Table,
    private readonly scene: string,
    private readonly map: MapCache,
  ) {}

  readonly sees: Sees = (observer, other, at) => {
    const post = this.postOf(observer);
    const view = post.views[post.spot.index] ?? this.viewFrom(post);
    const { index } = this.spotAt(at, other.size);
    view.seen[index] ??= view.sees(view.observer, other, at);
    return view.seen[index];
  };

  private postOf(token: TokenView): Post {
    const post = this.posts.get(token.id) ?? this.firstPostOf(token);
    if (post.token.at !== token.at) {
      post.token = token;
      post.spot = this.spotAt(token.at, token.size);
    }
    return post;
  }

  private firstPostOf(token: TokenView): Post {
    const darkvision = this.table.get("characters", token.id)?.darkvision ?? 0;
    const post = { token, spot: this.spotAt(token.at, token.size), views: this.views.get(darkvision) ?? [] };
    this.views.set(darkvision, post.views);
    this.posts.set(token.id, post);
    return post;
  }

  /** Sight takes no account of elevation. */
  private spotAt(at: Space, size: number): Spot {
    return this.map.spotOf({ at, size, elevation: 0 });
  }

  private viewFrom({ token, spot, views }: Post): View {
    views[spot.index] = { observer: token, sees: this.table.sight.seeingOn(this.scene), seen: [] };
    this.map.size += VIEW_SIZE;
    return views[spot.index];
  }
}
